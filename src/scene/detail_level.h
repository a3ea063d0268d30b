#pragma once

#include "geometry/box.h"
#include "scene/shard_mesh.h"

namespace shatter {

/// The shards, drawn with fewer triangles.
struct DetailLevel {
  ShardMeshes meshes;
  double max_deviation = 0;  ///< Metres, between a shard's surface and its exact one.
};

[[nodiscard]] inline std::size_t triangle_count(const ShardMeshes& meshes) {
  std::size_t count = 0;
  for (const ShardMesh& mesh : meshes.shards) count += mesh.triangles.size();
  return count;
}

[[nodiscard]] inline Box rest_bounds(const ShardMeshes& meshes) {
  Box box;
  for (const ShardMesh& mesh : meshes.shards) {
    for (const Vec3f& position : mesh.positions) box.add(to_double(position));
  }
  return box;
}

}  // namespace shatter
