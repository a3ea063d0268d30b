#pragma once

#include <span>
#include <vector>

#include "geometry/box.h"
#include "scene/shard_mesh.h"
#include "scene/tracks.h"

namespace shatter {

/// What the encoder needs to know of a shard at rest.
struct ShardShape {
  std::span<const Vec3f> positions;
  Vec3 pivot;
  double radius = 0;  ///< About the pivot.
  Box box;
};

/// The result refers to `meshes`.
[[nodiscard]] std::vector<ShardShape> shard_shapes(const ShardMeshes& meshes, const Tracks& tracks);

}  // namespace shatter
