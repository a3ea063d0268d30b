#pragma once

#include <optional>

#include "scene/motion.h"
#include "scene/shards.h"

namespace shatter {

/// The line that a motion swirls about.
struct SwirlAxis {
  Vec3 at;
  Vec3 direction{0, 1, 0};  ///< Of unit length.
};

/// Bends the motion of `clip` so that its last frame is its first, exactly, and its last step is
/// like its first. What swirls about `axis` stays in orbit, and is sped up or slowed to make whole
/// turns. Chunks stay as whole as they are in the first frame.
void close_loop(Tracks& tracks, const Fracture& fracture, const ClipRange& clip,
                const std::optional<SwirlAxis>& axis);

/// Puts the last clip of `source`, a closed loop, in its place in `motion`. Both are the same until
/// that clip begins, where `motion` goes straight on with the clip after it.
void insert_loop(Motion& motion, const Motion& source);

}  // namespace shatter
