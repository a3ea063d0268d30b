#pragma once

#include "emit/gltf/gltf_document.h"

namespace shatter {

/// Which shards go into a glTF mesh, and how each vertex names its shard.
struct GltfMeshPlan {
  Index first_shard = 0;
  Index end_shard = 0;
  Vec3f origin;         ///< Taken from every position.
  bool lookup = false;  ///< TEXCOORD_1
  bool cracks = false;  ///< TEXCOORD_2
  bool joints = false;  ///< JOINTS_0 and WEIGHTS_0
};

/// Adds a mesh with a primitive for each material, and returns its index; -1 if it has no triangle.
int add_mesh(GltfDocument& document, const ShardMeshes& meshes, const GltfMeshPlan& plan,
             std::string_view name);

}  // namespace shatter
