#include "scene/drop_frames.h"

#include <algorithm>

namespace shatter {
namespace {

/// The frames to keep, in order: both ends of each clip, and every `stride`th from its start.
std::vector<int> kept_frames(const Tracks& tracks, int stride) {
  std::vector<int> kept{0};
  for (const ClipRange& clip : clips_of(tracks)) {
    for (int frame = clip.first_frame; kept.back() < clip.last_frame; frame += stride) {
      if (frame > kept.back()) kept.push_back(std::min(frame, clip.last_frame));
    }
  }
  return kept;
}

}  // namespace

bool can_drop_frames(const Tracks& tracks, int stride) {
  return tracks.fps % stride == 0 && std::ranges::all_of(tracks.clips, [&](const ClipRange& clip) {
           return !clip.loop || (clip.last_frame - clip.first_frame) % stride == 0;
         });
}

Motion drop_frames(const Motion& motion, int stride) {
  const std::vector<int> kept = kept_frames(motion.tracks, stride);
  const auto first_from = [&](int frame) {
    return static_cast<int>(std::ranges::lower_bound(kept, frame) - kept.begin());
  };
  Motion result = motion;
  Tracks& tracks = result.tracks;
  tracks.fps /= stride;
  tracks.frame_count = static_cast<int>(kept.size());

  const auto thin = [&](auto& items, std::size_t per_frame) {
    if (items.size() != per_frame * motion.tracks.frame_count) return;
    for (int frame = 1; frame < tracks.frame_count; ++frame) {
      const std::size_t from = per_frame * kept[frame];
      for (std::size_t i = 0; i < per_frame; ++i) items[per_frame * frame + i] = items[from + i];
    }
    items.resize(per_frame * tracks.frame_count);
  };
  thin(tracks.poses, tracks.shard_count);
  thin(tracks.owners, tracks.shard_count);
  thin(tracks.scales, tracks.shard_count);
  for (std::vector<int>* frames : {&tracks.break_frames, &tracks.yield_frames}) {
    for (int& frame : *frames) frame = first_from(frame);
  }
  for (Event& event : result.events) {
    int late = 0;  // In the old frames: how much later its clip now starts.
    for (const ClipRange& clip : motion.tracks.clips) {
      if (event.time * motion.tracks.fps > clip.first_frame - frame_slack)
        late = stride * first_from(clip.first_frame) - clip.first_frame;
    }
    event.time += static_cast<double>(late) / motion.tracks.fps;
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
