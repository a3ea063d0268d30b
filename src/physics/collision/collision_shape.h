#pragma once

#include <span>
#include <vector>

#include "scene/shards.h"

namespace shatter {

/// The middle of a set of shards by size, which sets how fine shapes and time steps must be.
struct TypicalShard {
  double size = 1;    ///< m: the longest side of its box.
  double volume = 1;  ///< m^3
};

/// Never coarser than the shards of a model that is cut in 64.
[[nodiscard]] TypicalShard typical_shard(std::span<const Shard> shards);

/// What a shard collides with, in the space of the intact model.
struct CollisionShape {
  std::vector<Surface> hulls;  ///< Convex. One, unless the shard is clearly concave.
  std::vector<Vec3> outline;   ///< The outermost points of the drawn surface, which meet planes.
};

/// `shell_thickness` is as in Solid.
[[nodiscard]] CollisionShape collision_shape(const Shard& shard, const TypicalShard& typical,
                                             double shell_thickness);

}  // namespace shatter
