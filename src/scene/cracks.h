#pragma once

#include <vector>

#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter {

/// Per crack: the first frame at which its faces can be seen, or frame_count if there is none.
[[nodiscard]] std::vector<int> crack_frames(const Fracture& fracture, const Tracks& tracks);

/// The same, but 0 for a crack in or beside a part that does not hide its cracks.
[[nodiscard]] std::vector<int> hidden_crack_frames(const Fracture& fracture, const Tracks& tracks);

}  // namespace shatter
