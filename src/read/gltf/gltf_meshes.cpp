#include "read/gltf/gltf_meshes.h"

#include <algorithm>
#include <set>

#include "base/cancellation.h"
#include "base/left_out.h"
#include "read/gltf/extensions.h"
#include "read/gltf/materials.h"
#include "read/gltf/primitives.h"
#include "read/gltf/scene.h"
#include "read/gltf/wrong_numbers.h"
#include "read/mesh/assimp_scene.h"
#include "read/mesh/polygons.h"

namespace shatter {
namespace {

/// Where the vertices of one primitive go.
struct VertexPlaces {
  Affine rigid;
  std::vector<Affine> skinned;  ///< From the primitive's first vertex on; empty if it has no skin.
  Index first = 0;

  [[nodiscard]] const Affine& operator[](Index vertex) const {
    return skinned.empty() ? rigid : skinned[vertex - first];
  }
};

/// Appends `make(vertex)` for each of `corners`, after filling in the corners before with zeros.
template <typename Item, typename Make>
void add_corner_values(std::vector<Item>& values, std::size_t earlier,
                       const GltfTriangles& triangles, std::span<const Index> corners, Make make) {
  std::vector<Item> at_vertices(triangles.end - triangles.first);
  for (Index v = triangles.first; v < triangles.end; ++v)
    at_vertices[v - triangles.first] = make(v);
  values.resize(earlier + corners.size());
  for (std::size_t c = 0; c < corners.size(); ++c) {
    values[earlier + c] = at_vertices[corners[c] - triangles.first];
  }
}

/// The file's UV sets in the order of the Mesh's: those that the material uses, then the others.
std::vector<std::size_t> uv_order(const GltfTriangles& triangles, std::vector<std::size_t> used) {
  for (std::size_t set = 0; triangles.find(fmt::format("TEXCOORD_{}", set)) != nullptr; ++set) {
    if (std::ranges::count(used, set) == 0) used.push_back(set);
  }
  return used;
}

class GltfFlattener {
 public:
  GltfFlattener(const GltfFile& file, Warnings& warnings)
      : file_(file), warnings_(warnings), materials_(file, warnings), primitives_(file, warnings) {
    mesh_.materials.clear();
    mesh_.objects.clear();
  }

  MeshFile flatten() && {
    MeshFile result;
    std::vector<bool> is_used(file_.model().meshes.size());
    for (const GltfNode& node : scene_nodes(file_)) {
      result.nodes.push_back(node);
      const int mesh = file_.model().nodes[node.number].mesh;
      if (mesh < 0) continue;
      add_node(node);
      is_used[mesh] = true;
      result.object_node.resize(mesh_.objects.size(), count_of(result.nodes) - 1);
      result.object_is_hidden.resize(mesh_.objects.size(), node.is_hidden);
      result.object_mesh_names.resize(mesh_.objects.size(), file_.model().meshes[mesh].name);
    }
    if (std::ranges::count(is_used, false) > 0) {
      note_left_out(warnings_, file_.source().path, "the meshes that are not in its main scene");
    }
    const auto complete = [](auto& values, std::size_t size) {
      values.resize(values.empty() ? 0 : size);
    };
    const std::size_t corners = 3 * mesh_.surface.triangles.size();
    complete(mesh_.normals, corners);
    complete(mesh_.tangents, corners);
    complete(mesh_.colors, corners);
    complete(mesh_.skin, mesh_.surface.positions.size());
    if (!mesh_.uvs.empty() || !mesh_.more_uvs.empty()) mesh_.uvs.resize(corners);
    for (std::vector<Vec2f>& set : mesh_.more_uvs) set.resize(corners);
    result.mesh = std::move(mesh_);
    return result;
  }

 private:
  void add_node(const GltfNode& placed) {
    const tinygltf::Node& node = file_.model().nodes[placed.number];
    const tinygltf::Mesh& mesh = file_.item(file_.model().meshes, node.mesh, "mesh");
    std::vector<GltfTriangles> parts;
    std::size_t size = 0;
    for (std::size_t p = 0; p < mesh.primitives.size(); ++p) {
      parts.push_back(
          primitives_.read(node.mesh, p, node.weights.empty() ? mesh.weights : node.weights));
      size += std::max<std::size_t>(parts[p].indices.size(), parts[p].end - parts[p].first) / 3;
      check_triangle_count(size, file_.source().path);
    }
    const std::vector<Affine> instances = instance_places(file_, placed.number);
    check_triangle_count(
        std::max(mesh_.surface.triangles.size(), mesh_.surface.positions.size() / 3) +
            size * instances.size(),
        file_.source().path);
    const std::vector<Affine> joints = joints_of(node);
    const Affine place = file_.source().unposed ? Affine{} : placed.place;
    for (const Affine& instance : instances) {
      throw_if_cancelled();
      for (std::size_t p = 0; p < parts.size(); ++p) {
        add_primitive(parts[p], mesh.primitives[p].material, place * instance, joints);
      }
      if (mesh_.object_of.size() == mesh_.surface.triangles.size()) return;
      mesh_.object_of.resize(mesh_.surface.triangles.size(), count_of(mesh_.objects));
      mesh_.objects.push_back(placed.name);
    }
  }

  /// For each joint of the node's skin, where it takes the mesh.
  std::vector<Affine> joints_of(const tinygltf::Node& node) {
    if (node.skin < 0) return {};
    const tinygltf::Skin& skin = file_.item(file_.model().skins, node.skin, "skin");
    if (file_.source().unposed) return std::vector<Affine>(skin.joints.size());
    if (world_.empty()) world_ = world_places(file_);
    std::vector<Affine> joints = inverse_binds(file_, skin);
    for (std::size_t j = 0; j < joints.size(); ++j) {
      joints[j] = file_.item(world_, skin.joints[j], "joint") * joints[j];
    }
    return joints;
  }

  /// Joints place a skinned mesh, and its own node does not. Keeps the four that weigh most.
  std::vector<Affine> add_skin(const GltfTriangles& triangles, const Affine& node_place,
                               std::span<const Affine> joints) {
    if (joints.empty() || triangles.find("JOINTS_0") == nullptr) return {};
    const std::size_t count = triangles.end - triangles.first;
    std::vector<Affine> places(count, Affine{Mat3{}, {}});
    std::vector<double> totals(count);
    const std::size_t start = mesh_.surface.positions.size();
    mesh_.skin.resize(start + count);
    for (int set = 0;; ++set) {
      const GltfNumbers* indices = triangles.find(fmt::format("JOINTS_{}", set));
      const GltfNumbers* weights = triangles.find(fmt::format("WEIGHTS_{}", set));
      if (indices == nullptr || weights == nullptr) break;
      for (std::size_t slot = 0; slot < 4 * count; ++slot) {
        const std::size_t v = slot / 4;
        const float weight = weights->at(triangles.first + v, slot % 4);
        const float number = indices->at(triangles.first + v, slot % 4);
        if (!(weight > 0)) continue;
        if (!(number >= 0 && number < static_cast<float>(joints.size()))) {
          file_.where().fail("a vertex uses a joint that its skin does not have");
        }
        const auto joint = static_cast<std::size_t>(number);
        places[v].linear = places[v].linear + joints[joint].linear * weight;
        places[v].shift += joints[joint].shift * weight;
        totals[v] += weight;
        SkinWeights& kept = mesh_.skin[start + v];
        const auto least = std::ranges::min_element(kept.weights) - kept.weights.begin();
        if (weight <= kept.weights[least]) continue;
        kept.weights[least] = weight;
        kept.joints[least] = static_cast<std::uint16_t>(joint);
      }
    }
    for (std::size_t v = 0; v < count; ++v) {
      places[v] = totals[v] > 0
                      ? Affine{places[v].linear * (1 / totals[v]), places[v].shift / totals[v]}
                      : node_place;
    }
    return places;
  }

  void add_primitive(const GltfTriangles& triangles, int material, const Affine& node_place,
                     std::span<const Affine> joints) {
    const GltfNumbers* positions = triangles.find("POSITION");
    if (triangles.indices.empty()) {
      // Points and lines still serve as sites.
      for (std::size_t v = 0; positions != nullptr && v < positions->count(); ++v) {
        mesh_.surface.positions.push_back(node_place.point(positions->vec3(v)));
      }
      return;
    }
    const VertexPlaces places{node_place, add_skin(triangles, node_place, joints), triangles.first};
    const Index shift = count_of(mesh_.surface.positions) - triangles.first;
    const std::size_t earlier = 3 * mesh_.surface.triangles.size();
    for (Index v = triangles.first; v < triangles.end; ++v) {
      mesh_.surface.positions.push_back(places[v].point(positions->vec3(v)));
    }
    std::vector<Index> corners = triangles.indices;
    const bool all_mirrored = node_place.mirrors();
    for (std::size_t c = 0; c < corners.size(); c += 3) {
      if (places.skinned.empty() ? all_mirrored : places[corners[c]].mirrors()) {
        std::swap(corners[c + 1], corners[c + 2]);
      }
      mesh_.surface.triangles.push_back(
          {corners[c] + shift, corners[c + 1] + shift, corners[c + 2] + shift});
    }
    add_shading(triangles, corners, earlier, places);

    const ReadMaterial& read = material_in_file(material);
    add_uvs(triangles, corners, earlier, uv_order(triangles, read.uv_sets));
    const Index own = material_in_mesh(material, places[triangles.first]);
    mesh_.material_of.resize(mesh_.surface.triangles.size(), own);
    if (material < 0 && triangles.find("COLOR_0") != nullptr) mesh_.materials[own].color = Color{};
  }

  void add_shading(const GltfTriangles& triangles, std::span<const Index> corners,
                   std::size_t earlier, const VertexPlaces& places) {
    const GltfNumbers* normals = triangles.find("NORMAL");
    if (normals != nullptr) {
      const Mat3 rigid = places.rigid.normal_matrix();
      add_corner_values(mesh_.normals, earlier, triangles, corners, [&](Index v) {
        const Mat3 turn = places.skinned.empty() ? rigid : places[v].normal_matrix();
        return to_float(normalized(turn * normals->vec3(v), {}));
      });
    }
    if (const GltfNumbers* tangents = triangles.find("TANGENT"); tangents && normals) {
      add_corner_values(mesh_.tangents, earlier, triangles, corners, [&](Index v) {
        return Tangent{to_float(normalized(places[v].linear * tangents->vec3(v), {})),
                       (tangents->at(v, 3, 1) < 0) == places[v].mirrors() ? 1.0F : -1.0F};
      });
    }
    if (const GltfNumbers* colors = triangles.find("COLOR_0")) {
      add_corner_values(mesh_.colors, earlier, triangles, corners, [&](Index v) {
        const auto channel = [&](std::size_t k) {
          return colors->at(v, k, 1) > 0 ? std::min(colors->at(v, k, 1), 1.0F) : 0;
        };
        return Color{channel(0), channel(1), channel(2), channel(3)};
      });
    }
  }

  void add_uvs(const GltfTriangles& triangles, std::span<const Index> corners, std::size_t earlier,
               std::span<const std::size_t> order) {
    if (order.size() > max_uv_sets) {
      note_left_out(warnings_, file_.source().path,
                    fmt::format("its UV sets after the first {}", max_uv_sets));
    }
    for (std::size_t set = 0; set < std::min<std::size_t>(order.size(), max_uv_sets); ++set) {
      const GltfNumbers* uvs = triangles.find(fmt::format("TEXCOORD_{}", order[set]));
      if (uvs == nullptr) continue;
      if (mesh_.more_uvs.size() < set) mesh_.more_uvs.resize(set);
      add_corner_values(set == 0 ? mesh_.uvs : mesh_.more_uvs[set - 1], earlier, triangles, corners,
                        [&](Index v) {
                          return Vec2f{uvs->at(v, 0), 1 - uvs->at(v, 1)};
                        });
    }
  }

  const ReadMaterial& material_in_file(int index) {
    const auto known = file_materials_.find(index);
    if (known != file_materials_.end()) return known->second;
    return file_materials_[index] = materials_.read(index);
  }

  /// A glass's thickness is in its mesh's space, so each scale needs a material of its own.
  Index material_in_mesh(int index, const Affine& place) {
    const Material& material = material_in_file(index).material;
    const double scale = has_lengths(material) ? std::cbrt(std::abs(determinant(place.linear))) : 1;
    constexpr double steps_in_a_doubling = 64;
    const double step =
        std::isnormal(scale) ? std::round(std::log2(scale) * steps_in_a_doubling) : 0;
    const auto [entry, is_new] =
        mesh_materials_.try_emplace({index, step}, count_of(mesh_.materials));
    if (!is_new) return entry->second;
    Material& added = mesh_.materials.emplace_back(material);
    if (step != 0) scale_lengths(added, scale, 1);
    // Names are made distinct, as MTL needs.
    for (int copy = index; !material_names_.insert(added.name).second; ++copy) {
      added.name = fmt::format("{}.{}", material.name, copy);
    }
    return entry->second;
  }

  const GltfFile& file_;
  Warnings& warnings_;
  GltfMaterialReader materials_;
  GltfPrimitiveReader primitives_;
  Mesh mesh_;
  std::vector<Affine> world_;  ///< See world_places(). Empty until a skin needs it.
  std::map<int, ReadMaterial> file_materials_;
  std::map<std::pair<int, double>, Index> mesh_materials_;
  std::set<std::string> material_names_;
};

}  // namespace

MeshFile flatten_gltf(const GltfFile& file, Warnings& warnings) {
  MeshFile result = GltfFlattener(file, warnings).flatten();
  note_wrong_numbers(file.json(), file.source().path, warnings);
  note_unused_features(file.json(), file.source().path, warnings);
  for (const tinygltf::Animation& animation : file.model().animations) {
    result.animations.push_back(animation.name.empty()
                                    ? fmt::format("animations[{}]", result.animations.size())
                                    : animation.name);
  }
  return result;
}

MeshFile parse_gltf(MeshSource source, Warnings& warnings) {
  if (!source.bytes.starts_with("glTF")) {
    source.bytes = decode_text(std::move(source.bytes));
    if (is_gltf_1(source.bytes)) return parse_gltf_1(source, warnings);
  }
  return flatten_gltf(GltfFile(source), warnings);
}

}  // namespace shatter
