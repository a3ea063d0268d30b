#include "scene/clips.h"

#include "scene/tracks.h"

namespace shatter {

std::vector<ClipRange> clips_of(const Tracks& tracks) {
  if (!tracks.clips.empty()) return tracks.clips;
  return {{std::string(default_clip_name), 0, tracks.frame_count - 1}};
}

Tracks frames_of(const Tracks& tracks, const ClipRange& clip) {
  const auto part = [&]<typename List>(const List& list) {
    if (list.empty()) return list;
    return List(list.data() + tracks.slot(clip.first_frame, 0),
                list.data() + tracks.slot(clip.last_frame + 1, 0));
  };
  return {.frame_count = clip.last_frame - clip.first_frame + 1,
          .fps = tracks.fps,
          .shard_count = tracks.shard_count,
          .ground = tracks.ground,
          .poses = part(tracks.poses),
          .owners = part(tracks.owners),
          .scales = part(tracks.scales),
          .clips = {{clip.name, 0, clip.last_frame - clip.first_frame, clip.loop}}};
}

}  // namespace shatter
