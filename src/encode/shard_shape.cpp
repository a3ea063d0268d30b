#include "encode/shard_shape.h"

#include <algorithm>

#include "base/parallel.h"

namespace shatter {

std::vector<ShardShape> shard_shapes(const ShardMeshes& meshes, const Tracks& tracks) {
  std::vector<ShardShape> shapes(tracks.shard_count);
  parallel_for(shapes.size(), [&](std::size_t shard) {
    ShardShape& shape = shapes[shard];
    shape.positions = meshes.shards[shard].positions;
    shape.pivot = tracks.poses[shard].position;
    double farthest = 0;
    for (const Vec3f& position : shape.positions) {
      shape.box.add(to_double(position));
      farthest = std::max(farthest, length_squared(to_double(position) - shape.pivot));
    }
    shape.radius = std::sqrt(farthest);
    if (shape.box.empty()) shape.box.add(shape.pivot);
  });
  return shapes;
}

}  // namespace shatter
