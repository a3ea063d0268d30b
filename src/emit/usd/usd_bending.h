#pragma once

#include <vector>

#include "scene/shard_mesh.h"
#include "scene/tracks.h"

namespace shatter {

/// A shard's mesh at one frame, in the space of its own pose.
struct BentShape {
  std::vector<Vec3f> points;   ///< As ShardMesh::positions.
  std::vector<Vec3f> normals;  ///< As ShardMesh::vertices.
};

struct BentShapes {
  std::vector<int> frames;  ///< From 0 on. The last one holds to the end.
  std::vector<BentShape> shapes;
};

/// Shapes between which linear blending stays within `tolerance` of what the shader would make of
/// the tracks. There is only one if the shard never bends.
[[nodiscard]] BentShapes bent_shapes(const ShardMeshes& meshes, const Tracks& tracks, Index shard,
                                     double tolerance);

}  // namespace shatter
