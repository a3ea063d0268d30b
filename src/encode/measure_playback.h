#pragma once

#include <span>

#include "encode/animation.h"
#include "encode/shard_shape.h"

namespace shatter {

struct PlaybackMeasures {
  double max_error = 0;  ///< Exact, over all vertices and frames at which a shard can be seen.
  Box bounds;            ///< Of every vertex at every time, with a little to spare.
};

/// Decodes every pose of `animation` and compares it with `tracks`.
[[nodiscard]] PlaybackMeasures measure_playback(const Animation& animation, const Tracks& tracks,
                                                std::span<const ShardShape> shapes,
                                                double model_size);

}  // namespace shatter
