#include "scene/drop_frames.h"

#include <algorithm>

namespace shatter {

bool can_drop_frames(const Tracks& tracks, int stride) {
  return tracks.fps % stride == 0 && std::ranges::all_of(tracks.clips, [&](const ClipRange& clip) {
           const bool is_open_ended = clip.last_frame == tracks.frame_count - 1 && !clip.loop;
           return clip.first_frame % stride == 0 &&
                  (is_open_ended || clip.last_frame % stride == 0);
         });
}

Motion drop_frames(const Motion& motion, int stride) {
  const int last = motion.tracks.frame_count - 1;
  const auto first_from = [&](int frame) { return (frame + stride - 1) / stride; };
  Motion result = motion;
  Tracks& tracks = result.tracks;
  tracks.fps /= stride;
  tracks.frame_count = first_from(last) + 1;

  const auto thin = [&](auto& items, std::size_t per_frame) {
    if (items.size() != per_frame * (last + 1)) return;
    for (int frame = 1; frame < tracks.frame_count; ++frame) {
      const std::size_t from = per_frame * std::min(frame * stride, last);
      for (std::size_t i = 0; i < per_frame; ++i) items[per_frame * frame + i] = items[from + i];
    }
    items.resize(per_frame * tracks.frame_count);
  };
  thin(tracks.poses, tracks.shard_count);
  thin(tracks.owners, tracks.shard_count);
  thin(tracks.scales, tracks.shard_count);
  for (std::vector<int>* frames : {&tracks.break_frames, &tracks.yield_frames}) {
    for (int& frame : *frames) frame = frame > last ? tracks.frame_count : first_from(frame);
  }
  for (ClipRange& clip : tracks.clips) {
    clip.first_frame = first_from(clip.first_frame);
    clip.last_frame = first_from(clip.last_frame);
  }
  for (std::vector<Prop>* props : {&result.projectiles, &result.colliders}) {
    for (Prop& prop : *props) {
      prop.first_frame = first_from(prop.first_frame);
      thin(prop.path, 1);
    }
  }
  return result;
}

}  // namespace shatter
