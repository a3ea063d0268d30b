#include "read/gltf/scene.h"

#include "base/cancellation.h"
#include "read/affine_columns.h"
#include "read/gltf/accessors.h"

namespace shatter {
namespace {

Quat unit_rotation(const Quat& q) { return dot(q, q) > 0 ? normalized(q) : Quat{}; }

std::vector<Index> lower_levels_of(const GltfFile& file, std::size_t node) {
  std::vector<Index> levels;
  for (const Value& id :
       items_in(extension_in(item_of(file.json(), "nodes", node), "MSFT_lod"), "ids")) {
    if (as_size(id) < file.model().nodes.size()) levels.push_back(static_cast<Index>(as_size(id)));
  }
  return levels;
}

std::vector<Index> parentless_nodes(const GltfFile& file) {
  const std::vector<tinygltf::Node>& nodes = file.model().nodes;
  std::vector<bool> is_below(nodes.size());
  for (std::size_t n = 0; n < nodes.size(); ++n) {
    for (const std::size_t child : nodes[n].children) {
      if (child < nodes.size()) is_below[child] = true;
    }
    for (const Index level : lower_levels_of(file, n)) is_below[level] = true;
  }
  std::vector<Index> roots;
  for (Index n = 0; n < nodes.size(); ++n) {
    if (!is_below[n]) roots.push_back(n);
  }
  return roots;
}

std::vector<GltfNode> nodes_under(const GltfFile& file, std::span<const Index> roots) {
  struct Visit {
    Index number = 0, parent = no_index;
    std::size_t depth = 0;
    bool is_lower_level = false;
  };
  // glTF forbids a node two parents. Some files do it to repeat a mesh, so it is allowed in reason.
  const std::size_t most = 100'000 + file.model().nodes.size();
  std::vector<GltfNode> placed;
  std::vector<Visit> waiting;
  for (std::size_t i = roots.size(); i-- > 0;) waiting.push_back({roots[i]});
  while (!waiting.empty()) {
    throw_if_cancelled();
    const auto [number, parent, depth, is_lower_level] = waiting.back();
    waiting.pop_back();
    const tinygltf::Node& node = file.item(file.model().nodes, number, "node");
    if (depth >= file.model().nodes.size() || placed.size() + waiting.size() > most) {
      file.where().fail(
          "its nodes do not form a tree: one is its own ancestor, or has many parents");
    }
    const GltfNode above = parent == no_index ? GltfNode{} : placed[parent];
    const Value& visibility =
        extension_in(item_of(file.json(), "nodes", number), "KHR_node_visibility");
    placed.push_back(
        {{node.name.empty() ? fmt::format("nodes[{}]", number) : node.name,
          above.place * local_place(node), parent, number},
         above.is_hidden || is_lower_level || member_of(visibility, "visible") == Value(false)});
    if (!is_lower_level) {
      for (const Index level : lower_levels_of(file, number)) {
        waiting.push_back({level, parent, depth, true});
      }
    }
    for (std::size_t i = node.children.size(); i-- > 0;) {
      waiting.push_back({static_cast<Index>(node.children[i]), count_of(placed) - 1, depth + 1});
    }
  }
  return placed;
}

}  // namespace

std::vector<GltfNode> scene_nodes(const GltfFile& file) {
  const std::vector<tinygltf::Scene>& scenes = file.model().scenes;
  if (scenes.empty()) return nodes_under(file, parentless_nodes(file));
  const std::vector<int>& roots =
      file.item(scenes, size_in(file.json(), "scene", 0), "scene").nodes;
  return nodes_under(file, std::vector<Index>(roots.begin(), roots.end()));
}

Affine local_place(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return affine_from_columns(node.matrix.data());
  const auto vec3 = [](const std::vector<double>& v, const Vec3& usual) {
    return v.size() == 3 ? Vec3{v[0], v[1], v[2]} : usual;
  };
  const std::vector<double>& q = node.rotation;
  return to_affine(vec3(node.translation, {}),
                   q.size() == 4 ? unit_rotation({q[0], q[1], q[2], q[3]}) : Quat{},
                   vec3(node.scale, {1, 1, 1}));
}

std::vector<Affine> instance_places(const GltfFile& file, Index node) {
  const Value& attributes = member_of(
      extension_in(item_of(file.json(), "nodes", node), "EXT_mesh_gpu_instancing"), "attributes");
  if (!attributes.is(Value::Kind::table) || attributes.members().empty()) return {Affine{}};
  const auto numbers = [&](std::string_view name) {
    const Value* accessor = attributes.find(name);
    return accessor != nullptr ? read_accessor(file, as_size(*accessor)) : GltfNumbers{};
  };
  const GltfNumbers shifts = numbers("TRANSLATION");
  const GltfNumbers turns = numbers("ROTATION");
  const GltfNumbers scales = numbers("SCALE");
  std::vector<Affine> places(
      std::max({shifts.count(), turns.count(), scales.count(), std::size_t{1}}));
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Vec3 axis = i < turns.count() ? turns.vec3(i) : Vec3{};
    places[i] =
        to_affine(i < shifts.count() ? shifts.vec3(i) : Vec3{},
                  unit_rotation({axis.x, axis.y, axis.z, i < turns.count() ? turns.at(i, 3) : 1}),
                  i < scales.count() ? scales.vec3(i) : Vec3{1, 1, 1});
  }
  return places;
}

std::vector<Affine> inverse_binds(const GltfFile& file, const tinygltf::Skin& skin) {
  std::vector<Affine> binds(skin.joints.size());
  if (skin.inverseBindMatrices < 0) return binds;
  const GltfNumbers matrices = read_accessor(file, skin.inverseBindMatrices);
  if (matrices.width != 16 || matrices.count() < binds.size()) {
    file.where().fail("a skin lacks an inverse bind matrix for one of its joints");
  }
  for (std::size_t j = 0; j < binds.size(); ++j)
    binds[j] = affine_from_columns(&matrices.values[16 * j]);
  return binds;
}

std::vector<Affine> world_places(const GltfFile& file) {
  std::vector<Affine> places(file.model().nodes.size());
  for (const GltfNode& node : nodes_under(file, parentless_nodes(file))) {
    places[node.number] = node.place;
  }
  return places;
}

}  // namespace shatter
