#include "emit/gltf/gltf_mesh.h"

#include <algorithm>

#include "base/text.h"
#include "encode/animation.h"

namespace shatter {
namespace {

struct GltfVertex {
  const ShardVertex* source = nullptr;
  Vec3f position;
  Index shard = 0;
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
          primitive->vertices.push_back(
              {&mesh.vertices[v], to_float(position - to_double(plan.origin)), shard});
        }
        primitive->indices.push_back(renumbered[v]);
      }
    }
  }
  return by_material;
}

/// The direction in which U grows, and on which side of it V grows (Lengyel, 2001).
std::vector<std::array<float, 4>> vertex_tangents(const GltfPrimitive& primitive) {
  std::vector<Tangents> sums(primitive.vertices.size());
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const GltfVertex& a = primitive.vertices[primitive.indices[i]];
    const GltfVertex& b = primitive.vertices[primitive.indices[i + 1]];
    const GltfVertex& c = primitive.vertices[primitive.indices[i + 2]];
    const Vec3 ab = to_double(b.position) - to_double(a.position);
    const Vec3 ac = to_double(c.position) - to_double(a.position);
    const Vec2 uv_ab = to_double(b.source->uv) - to_double(a.source->uv);
    const Vec2 uv_ac = to_double(c.source->uv) - to_double(a.source->uv);
    const double sign = cross(uv_ab, uv_ac) < 0 ? -1 : 1;
    for (std::size_t k = i; k < i + 3; ++k) {
      sums[primitive.indices[k]].u += (ab * uv_ac.y - ac * uv_ab.y) * sign;
      sums[primitive.indices[k]].v += (ac * uv_ab.x - ab * uv_ac.x) * sign;
    }
  }
  std::vector<std::array<float, 4>> tangents(sums.size());
  for (std::size_t v = 0; v < sums.size(); ++v) {
    const Vec3 normal = to_double(primitive.vertices[v].source->normal);
    const Vec3 u = normalized(sums[v].u - normal * dot(normal, sums[v].u), tangents_of(normal).u);
    const Vec3f rounded = to_float(u);
    tangents[v] = {rounded.x, rounded.y, rounded.z,
                   dot(cross(normal, u), sums[v].v) < 0 ? -1.F : 1};
  }
  return tangents;
}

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

tinygltf::Primitive add_primitive(GltfDocument& document, const GltfPrimitive& primitive,
                                  Index material, bool colors, const GltfMeshPlan& plan) {
  tinygltf::Primitive result;
  result.mode = TINYGLTF_MODE_TRIANGLES;
  result.material = document.material(material);
  result.indices = add_indices(document, primitive);
  result.attributes["POSITION"] = add_positions(document, primitive);

  const auto add = [&](const char* name, int type, int component, auto make) {
    return result.attributes[name] = document.add_accessor(primitive.per_vertex(make),
                                                           GltfUse::vertices, type, component);
  };
  constexpr int real = TINYGLTF_COMPONENT_TYPE_FLOAT;
  add("NORMAL", TINYGLTF_TYPE_VEC3, real, [](const GltfVertex& v) { return v.source->normal; });
  add("TEXCOORD_0", TINYGLTF_TYPE_VEC2, real, [](const GltfVertex& v) {
    return Vec2f{v.source->uv.x, 1 - v.source->uv.y};  // glTF's V runs down the image.
  });
  if (document.model().materials[result.material].normalTexture.index >= 0) {
    result.attributes["TANGENT"] =
        document.add_accessor(vertex_tangents(primitive), GltfUse::vertices, TINYGLTF_TYPE_VEC4);
  }
  if (colors) {
    const int accessor = add("COLOR_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                             [](const GltfVertex& v) { return color_words(v.source->color); });
    document.model().accessors[accessor].normalized = true;
  }
  if (plan.lookup) {
    add("TEXCOORD_1", TINYGLTF_TYPE_VEC2, real,
        [](const GltfVertex& v) { return packed_lookup(v.shard); });
  }
  if (plan.cracks) {
    add("TEXCOORD_2", TINYGLTF_TYPE_VEC2, real, [](const GltfVertex& v) {
      return packed_lookup(static_cast<Index>(playback_u(v.source->interior, v.source->crack)));
    });
  }
  if (plan.joints) {
    add("JOINTS_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
        [](const GltfVertex& v) {
          return std::array<std::uint16_t, 4>{static_cast<std::uint16_t>(v.shard)};
        });
    const int accessor = add("WEIGHTS_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE,
                             [](const GltfVertex&) { return std::array<std::uint8_t, 4>{255}; });
    document.model().accessors[accessor].normalized = true;
  }
  return result;
}

}  // namespace

int add_mesh(GltfDocument& document, const ShardMeshes& meshes, const GltfMeshPlan& plan,
             std::string_view name) {
  tinygltf::Mesh mesh;
  mesh.name = decode_text(std::string(name));
  for (const auto& [material, primitive] : gather_primitives(meshes, plan)) {
    mesh.primitives.push_back(
        add_primitive(document, primitive, material, meshes.has_colors, plan));
  }
  return mesh.primitives.empty() ? -1 : add_to(document.model().meshes, std::move(mesh));
}

}  // namespace shatter
