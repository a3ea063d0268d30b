#pragma once

#include "recipe/recipe.h"
#include "scene/shards.h"

namespace shatter {

/// What a bake is likely to cost, judged before it is simulated.
struct BakeCost {
  double bytes = 0;    ///< At its peak.
  double seconds = 0;  ///< Of simulation on one core, if the shards keep moving.
};

/// `shard_count` is the most that the bake can have, with those that are cut in motion.
[[nodiscard]] BakeCost estimate_cost(const Recipe& recipe, const Fracture& fracture,
                                     std::size_t shard_count, int frames, double texture_bytes);

}  // namespace shatter
