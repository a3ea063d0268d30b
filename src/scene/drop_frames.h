#pragma once

#include "scene/motion.h"

namespace shatter {

/// Whether every `stride`th frame makes a whole frame rate, and has both ends of each clip. The
/// last frame of all need not be among them, unless it closes a loop.
[[nodiscard]] bool can_drop_frames(const Tracks& tracks, int stride);

/// The same motion with only every `stride`th frame. It still ends on its last pose, up to a frame
/// later.
[[nodiscard]] Motion drop_frames(const Motion& motion, int stride);

}  // namespace shatter
