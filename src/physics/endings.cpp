#include "physics/endings.h"

#include <algorithm>

namespace shatter {

int clip_length(const SimulationOptions& options, int last_motion) {
  if (!options.until_rest) return options.frames;
  // One more frame than the last that differs shows that the motion has ended.
  double frames = last_motion + 2;
  if (const ShrinkOptions& shrink = options.shrink; shrink.enabled) {
    const double start = shrink.time ? *shrink.time * options.fps : last_motion;
    frames = std::max(frames, std::ceil(start + shrink.duration * options.fps) + 1);
  }
  return static_cast<int>(std::min<double>(frames, options.frames));
}

void shrink_away(Tracks& tracks, const Fracture& fracture, const ShrinkOptions& options,
                 Warnings& warnings) {
  const int last = tracks.frame_count - 1;
  std::vector<Index> fallen;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    if (tracks.pose(last, shard) != tracks.pose(0, shard)) fallen.push_back(shard);
  }
  std::ranges::stable_sort(fallen, {}, [&](Index i) { return fracture.shards[i].mass.volume; });

  const double span = options.duration * tracks.fps;
  const double start = options.time ? *options.time * tracks.fps : std::max(0.0, last - span);
  const double length = options.time ? span : last - start;
  if (start + length > last + 1e-6) {
    warnings.emplace_back("the clip ends before [shrink] does; shrink sooner, or add frames");
  }
  if (fallen.empty() || start >= last) return;

  tracks.scales.assign(tracks.poses.size(), 1);
  std::vector<int> first_frames(tracks.shard_count, tracks.frame_count);
  for (std::size_t rank = 0; rank < fallen.size(); ++rank) {
    // Each takes half of the time, and their starts are spread over the other half.
    const double delay = static_cast<double>(rank + 1) / static_cast<double>(fallen.size());
    const double from = start + delay * length / 2;
    const int first = static_cast<int>(std::min<double>(from, last)) + 1;
    first_frames[fallen[rank]] = first;
    for (int frame = first; frame <= last; ++frame) {
      const double left = std::clamp(1 - (frame - from) / (length / 2), 0.0, 1.0);
      const double eased = left < 1e-6 ? 0 : left * left * (3 - 2 * left);
      tracks.scales[tracks.slot(frame, fallen[rank])] = static_cast<float>(eased);
    }
  }
  for (std::size_t bond = 0; bond < fracture.bonds.size(); ++bond) {
    for (const Index shard : fracture.bonds[bond].shards) {
      tracks.break_frames[bond] = std::min(tracks.break_frames[bond], first_frames[shard]);
    }
  }
}

std::vector<Index> find_stragglers(const Tracks& tracks) {
  const int last = tracks.frame_count - 1;
  std::vector<Index> stragglers;
  for (Index shard = 0; last > 0 && shard < tracks.shard_count; ++shard) {
    const bool shows = tracks.scales.empty() || tracks.scales[tracks.slot(last, shard)] > 0;
    if (shows && tracks.pose(last, shard) != tracks.pose(last - 1, shard)) {
      stragglers.push_back(shard);
    }
  }
  return stragglers;
}

}  // namespace shatter
