#pragma once

#include "base/warnings.h"
#include "physics/options.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// How many frames to keep, when the last in which a shard moved is `last_motion`.
[[nodiscard]] int clip_length(const SimulationOptions& options, int last_motion);

/// Shrinks each shard that has moved, the smallest first, and opens the cracks around it in time.
void shrink_away(Tracks& tracks, const Fracture& fracture, const ShrinkOptions& options,
                 Warnings& warnings);

/// The shards that move, and can be seen, in the last frame.
[[nodiscard]] std::vector<Index> find_stragglers(const Tracks& tracks);

}  // namespace shatter
