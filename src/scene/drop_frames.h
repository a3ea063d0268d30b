#pragma once

#include "scene/motion.h"

namespace shatter {

/// Whether every `stride`th frame makes a whole frame rate, and closes each loop.
[[nodiscard]] bool can_drop_frames(const Tracks& tracks, int stride);

/// The same motion with only every `stride`th frame. Each clip still starts on its first pose, and
/// ends on its last, up to a frame later.
[[nodiscard]] Motion drop_frames(const Motion& motion, int stride);

}  // namespace shatter
