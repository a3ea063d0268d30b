#pragma once

#include <optional>

#include "base/warnings.h"
#include "cut/region.h"
#include "geometry/random.h"
#include "pattern/options.h"

namespace shatter {

/// What a pattern is fitted to: a whole solid, or one shard of it.
struct PatternTarget {
  const Surface& surface;
  Box model_bounds;    ///< Of the intact model, so that courses of bricks line up across shards.
  bool shell = false;  ///< The surface is open, and has no inside.
};

/// A blow, in the space of the intact model. It takes the place of the options' `at`.
struct Impact {
  Vec3 at;
  Vec3 direction{0, 0, -1};  ///< The contact's normal, into the solid.
  double radius = 0;         ///< Above 0, the solid stays whole farther than this from `at`.
  double force = 0;          ///< N. Only the stress pattern takes it into account.
};

/// Regions that cover the target. There are none if `within`, or the impact's radius, misses it.
[[nodiscard]] Regions make_regions(const PatternOptions& options, const PatternTarget& target,
                                   Random random, Warnings& warnings,
                                   const std::optional<Impact>& impact = std::nullopt);

}  // namespace shatter
