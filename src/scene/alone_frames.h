#pragma once

#include "scene/tracks.h"

namespace shatter {

/// Per shard: the first frame from which it is a body by itself.
[[nodiscard]] inline std::vector<int> alone_frames(const Tracks& tracks) {
  std::vector<int> frames(tracks.shard_count);
  for (int frame = 0; frame < tracks.frame_count && !tracks.owners.empty(); ++frame) {
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      const Index owner = tracks.owner(frame, shard);
      if (owner != shard) frames[shard] = frames[owner] = frame + 1;
    }
  }
  return frames;
}

}  // namespace shatter
