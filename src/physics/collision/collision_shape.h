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

  /// m: its thickness, if it is a ring with another shard through it.
  double wire = infinity;
};

/// `shell_thickness` is as in Solid. With `fine_hulls`, a hollow counts however small it is beside
/// the whole shard, and up to that many hulls are spent.
[[nodiscard]] CollisionShape collision_shape(const Shard& shard, const TypicalShard& typical,
                                             double shell_thickness, std::size_t fine_hulls = 0);

/// The shapes of some shards of a fracture. Those that have a hole, or that hold another in a
/// hollow, are made fine, so that what is interlocked stays so.
[[nodiscard]] std::vector<CollisionShape> collision_shapes(const Fracture& fracture,
                                                           std::span<const Index> shards,
                                                           const TypicalShard& typical);

}  // namespace shatter
