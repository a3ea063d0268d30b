#include "emit/gltf/gltf_mesh.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "encode/animation.h"
#include "geometry/shading.h"

namespace shatter {
namespace {

struct GltfVertex {
  const ShardVertex* source = nullptr;
  Vec3f position;
  Index shard = 0;
  const VertexDetail* detail = nullptr;
};

/// The triangles of one material.
struct GltfPrimitive {
  std::vector<GltfVertex> vertices;
  std::vector<Index> indices;

  template <typename Make>
  [[nodiscard]] auto per_vertex(Make make) const {
    std::vector<decltype(make(vertices[0]))> values(vertices.size());
    std::ranges::transform(vertices, values.begin(), make);
    return values;
  }
};

std::map<Index, GltfPrimitive> gather_primitives(const ShardMeshes& meshes,
                                                 const GltfMeshPlan& plan) {
  std::map<Index, GltfPrimitive> by_material;
  std::vector<Index> renumbered;
  for (Index shard = plan.first_shard; shard < plan.end_shard; ++shard) {
    const ShardMesh& mesh = meshes.shards[shard];
    GltfPrimitive* primitive = nullptr;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
      if (t == 0 || mesh.material_of[t] != mesh.material_of[t - 1]) {
        primitive = &by_material[mesh.material_of[t]];
        renumbered.assign(mesh.vertices.size(), no_index);
      }
      for (const Index v : mesh.triangles[t]) {
        if (renumbered[v] == no_index) {
          renumbered[v] = count_of(primitive->vertices);
          const Vec3 position = to_double(mesh.positions[mesh.vertices[v].position]);
          const Index detail = mesh.vertices[v].detail;
          primitive->vertices.push_back(
              {&mesh.vertices[v], to_float(position - to_double(plan.origin)), shard,
               detail < mesh.details.size() ? &mesh.details[detail] : nullptr});
        }
        primitive->indices.push_back(renumbered[v]);
      }
    }
  }
  return by_material;
}

/// The TEXCOORD number of each UV set. The lookups keep slots 1 and 2, even if the second is
/// unused.
std::vector<int> uv_slots_of(const ShardMeshes& meshes, const GltfMeshPlan& plan) {
  std::vector<int> slots(1 + meshes.more_uv_sets);
  std::iota(slots.begin() + 1, slots.end(), plan.lookup ? 3 : 1);
  return slots;
}

/// glTF's V runs down the image.
Vec2f flipped(Vec2f uv) { return {uv.x, 1 - uv.y}; }

int add_positions(GltfDocument& document, const GltfPrimitive& primitive) {
  const int accessor =
      document.add_accessor(primitive.per_vertex([](const GltfVertex& v) { return v.position; }),
                            GltfUse::vertices, TINYGLTF_TYPE_VEC3);
  Box box;
  for (const GltfVertex& vertex : primitive.vertices) box.add(to_double(vertex.position));
  document.model().accessors[accessor].minValues = {box.min.x, box.min.y, box.min.z};
  document.model().accessors[accessor].maxValues = {box.max.x, box.max.y, box.max.z};
  return accessor;
}

int add_indices(GltfDocument& document, const GltfPrimitive& primitive) {
  if (primitive.vertices.size() > 0xffff) {
    return document.add_accessor(primitive.indices, GltfUse::indices, TINYGLTF_TYPE_SCALAR,
                                 TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  }
  return document.add_accessor(
      std::vector<std::uint16_t>(primitive.indices.begin(), primitive.indices.end()),
      GltfUse::indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
}

std::array<std::uint16_t, 4> color_words(const Color& color) {
  const auto word = [](float value) {
    return static_cast<std::uint16_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 65535));
  };
  return {word(color.r), word(color.g), word(color.b), word(color.a)};
}

bool has_tangent(const GltfVertex& vertex) {
  return vertex.detail != nullptr && vertex.detail->tangent.sign != 0;
}

/// A vertex that has none takes that of one of its triangles.
std::vector<Tangent> vertex_tangents(const GltfPrimitive& primitive) {
  std::vector<Tangent> tangents = primitive.per_vertex(
      [](const GltfVertex& v) { return has_tangent(v) ? v.detail->tangent : Tangent{}; });
  for (std::size_t corner = 0; corner < primitive.indices.size(); ++corner) {
    const Index vertex = primitive.indices[corner];
    if (tangents[vertex].sign != 0) continue;
    std::array<Vec3, 3> positions;
    std::array<Vec2, 3> uvs;
    for (std::size_t k = 0; k < 3; ++k) {
      const GltfVertex& other = primitive.vertices[primitive.indices[corner - corner % 3 + k]];
      positions[k] = to_double(other.position);
      uvs[k] = to_double(other.source->uv);
    }
    tangents[vertex] = squared_to(to_double(primitive.vertices[vertex].source->normal),
                                  triangle_tangent(positions, uvs).value_or(Tangent{}));
  }
  return tangents;
}

struct JointWeights {
  std::array<std::uint16_t, 4> joints{};
  std::array<std::uint8_t, 4> weights{255};
};

/// A skin cannot let go of a joint, so it follows only the four heaviest that never tear away.
JointWeights joint_weights(const GltfVertex& vertex, const ShardMeshes& meshes) {
  JointWeights result{{static_cast<std::uint16_t>(vertex.shard)}};
  if (vertex.source->blend == no_index) return result;
  std::vector<Influence> kept = meshes.blends[vertex.source->blend - meshes.first_blend].influences;
  std::erase_if(kept, [](const Influence& influence) { return influence.bond != no_index; });
  std::ranges::stable_sort(kept, std::greater<>(), &Influence::weight);
  kept.resize(std::min<std::size_t>(kept.size(), 4));
  int total = 0;
  for (const Influence& influence : kept) total += influence.weight;
  for (std::size_t k = 0; k < kept.size(); ++k) {
    const auto weight = static_cast<std::uint8_t>(255 * kept[k].weight / total);
    if (weight == 0) break;
    result.joints[k] = static_cast<std::uint16_t>(kept[k].shard);
    if (k == 0) continue;
    result.weights[k] = weight;
    result.weights[0] -= weight;
  }
  return result;
}

tinygltf::Primitive add_primitive(GltfDocument& document, const GltfPrimitive& primitive,
                                  Index material, const ShardMeshes& meshes,
                                  const GltfMeshPlan& plan, bool with_tangents) {
  tinygltf::Primitive result;
  result.mode = TINYGLTF_MODE_TRIANGLES;
  const std::vector<int> uv_slots = uv_slots_of(meshes, plan);
  result.material = document.material(material, uv_slots);
  result.indices = add_indices(document, primitive);
  result.attributes["POSITION"] = add_positions(document, primitive);

  const auto add = [&](const std::string& name, int type, int component, auto make) {
    return result.attributes[name] = document.add_accessor(primitive.per_vertex(make),
                                                           GltfUse::vertices, type, component);
  };
  constexpr int real = TINYGLTF_COMPONENT_TYPE_FLOAT;
  add("NORMAL", TINYGLTF_TYPE_VEC3, real, [](const GltfVertex& v) { return v.source->normal; });
  add("TEXCOORD_0", TINYGLTF_TYPE_VEC2, real,
      [](const GltfVertex& v) { return flipped(v.source->uv); });
  for (std::size_t set = 1; set < uv_slots.size(); ++set) {
    add("TEXCOORD_" + std::to_string(uv_slots[set]), TINYGLTF_TYPE_VEC2, real,
        [&](const GltfVertex& v) {
          return flipped(v.detail != nullptr ? v.detail->more_uvs[set - 1] : v.source->uv);
        });
  }
  if (with_tangents) {
    result.attributes["TANGENT"] = document.add_accessor(
        vertex_tangents(primitive), GltfUse::vertices, TINYGLTF_TYPE_VEC4, real);
  }
  if (meshes.has_colors) {
    const int accessor = add("COLOR_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                             [](const GltfVertex& v) { return color_words(v.source->color); });
    document.model().accessors[accessor].normalized = true;
  }
  if (plan.lookup) {
    add("TEXCOORD_1", TINYGLTF_TYPE_VEC2, real,
        [](const GltfVertex& v) { return packed_lookup(v.shard); });
  }
  const bool blends = plan.lookup && !meshes.blends.empty();
  if (plan.cracks || blends || (plan.lookup && uv_slots.size() > 1)) {  // Slots may not be skipped.
    add("TEXCOORD_2", TINYGLTF_TYPE_VEC2, real, [](const GltfVertex& v) {
      return packed_lookup(static_cast<Index>(playback_u(v.source->interior, v.source->crack)));
    });
  }
  if (blends) {
    add("TEXCOORD_" + std::to_string(meshes.lookup_set()), TINYGLTF_TYPE_VEC2, real,
        [](const GltfVertex& v) {
          return packed_lookup(static_cast<Index>(std::abs(playback_u(*v.source))));
        });
  }
  if (plan.joints) {
    add("JOINTS_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
        [&](const GltfVertex& v) { return joint_weights(v, meshes).joints; });
    const int accessor = add("WEIGHTS_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE,
                             [&](const GltfVertex& v) { return joint_weights(v, meshes).weights; });
    document.model().accessors[accessor].normalized = true;
  }
  return result;
}

}  // namespace

int add_mesh(GltfDocument& document, const ShardMeshes& meshes, const GltfMeshPlan& plan,
             std::string_view name) {
  tinygltf::Mesh mesh;
  mesh.name = decode_text(std::string(name));
  const std::map<Index, GltfPrimitive> primitives = gather_primitives(meshes, plan);

  // All have tangents or none, since importers split a mesh whose primitives' attributes differ.
  const bool with_tangents = std::ranges::any_of(primitives, [](const auto& entry) {
    return std::ranges::all_of(entry.second.vertices, has_tangent);
  });
  for (const auto& [material, primitive] : primitives) {
    mesh.primitives.push_back(
        add_primitive(document, primitive, material, meshes, plan, with_tangents));
  }
  return mesh.primitives.empty() ? -1 : add_to(document.model().meshes, std::move(mesh));
}

}  // namespace shatter
