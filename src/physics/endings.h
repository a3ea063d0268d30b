#pragma once

#include "base/warnings.h"
#include "physics/options.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// How many frames to keep, when the last in which a shard moved is `last_motion`.
[[nodiscard]] int clip_length(const SimulationOptions& options, int last_motion);

/// With `[shrink]`, shrinks each shard that has moved, the smallest first. With `keep_within`,
/// shrinks each that leaves it, and then stops it. Opens the cracks around them in time.
void shrink_as_asked(Tracks& tracks, const Fracture& fracture, const SimulationOptions& options,
                     Warnings& warnings);

/// Warns if a few crumbs fly so far that they alone set the bake's bounds.
void warn_of_far_crumbs(const Tracks& tracks, const Fracture& fracture, Warnings& warnings);

/// The shards that move, and can be seen, in the last frame.
[[nodiscard]] std::vector<Index> find_stragglers(const Tracks& tracks);

}  // namespace shatter
