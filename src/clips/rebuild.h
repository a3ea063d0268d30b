#pragma once

#include "clips/options.h"
#include "scene/motion.h"
#include "scene/shards.h"

namespace shatter {

inline constexpr std::string_view rebuild_clip_name = "rebuild";

/// How many frames it adds; 0 if it is not enabled.
[[nodiscard]] int rebuild_frames(const RebuildOptions& options, int fps);

/// Adds a clip in which every chunk flies home, and whatever has shrunk grows back. Its last two
/// frames are frame 0, exactly. Chunks pass through each other on the way, but not the ground.
void add_rebuild(Motion& motion, const Fracture& fracture, const RebuildOptions& options);

}  // namespace shatter
