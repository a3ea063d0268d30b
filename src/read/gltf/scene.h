#pragma once

#include "read/gltf/gltf_file.h"

namespace shatter {

/// A node as the scene shows it.
struct GltfNode : NamedPlace {
  bool is_hidden = false;  ///< It or a node above it is invisible, or a lower level of detail.
};

/// The nodes of the default scene, depth first. In a file with no scene, all of them.
[[nodiscard]] std::vector<GltfNode> scene_nodes(const GltfFile& file);

/// Where a node is in its parent, when no animation plays.
[[nodiscard]] Affine local_place(const tinygltf::Node& node);

/// Where each copy of a node's mesh is in the node: one identity, unless it has GPU instances.
[[nodiscard]] std::vector<Affine> instance_places(const GltfFile& file, Index node);

/// For each joint of a skin, the map from its mesh's space to the joint's.
[[nodiscard]] std::vector<Affine> inverse_binds(const GltfFile& file, const tinygltf::Skin& skin);

/// For each of the file's nodes, in the scene or not, its place when no animation plays.
[[nodiscard]] std::vector<Affine> world_places(const GltfFile& file);

}  // namespace shatter
