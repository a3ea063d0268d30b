#include "physics/endings.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.h"
#include "scene/alone_frames.h"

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

namespace {

void open_cracks(Tracks& tracks, const Fracture& fracture, const std::vector<int>& first_frames) {
  for (std::size_t bond = 0; bond < fracture.bonds.size(); ++bond) {
    for (const Index shard : fracture.bonds[bond].shards) {
      tracks.break_frames[bond] = std::min(tracks.break_frames[bond], first_frames[shard]);
    }
  }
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
  open_cracks(tracks, fracture, first_frames);
}

void shrink_leavers(Tracks& tracks, const Fracture& fracture, const Zone& zone,
                    Warnings& warnings) {
  // A shard is gone after this long, or this share of the region's size, whichever comes first.
  constexpr double fading_seconds = 0.3, fading_share = 0.1;
  const ZoneTest test(zone);
  std::vector<int> first_frames(tracks.shard_count, tracks.frame_count);
  std::size_t outside = 0;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    outside += test.contains(tracks.pose(0, shard).position) ? 0 : 1;
  }
  if (outside > 0) {
    warnings.push_back(fmt::format(
        "{} of {} shards start outside simulation.keep_within, and shrink as soon as they move",
        outside, tracks.shard_count));
  }
  parallel_for(tracks.shard_count, [&](std::size_t index) {
    const auto shard = static_cast<Index>(index);
    int& frame = first_frames[shard];
    frame = 1;
    while (frame < tracks.frame_count &&
           (tracks.pose(frame, shard) == tracks.pose(frame - 1, shard) ||
            test.contains(tracks.pose(frame, shard).position))) {
      ++frame;
    }
  });
  if (std::ranges::min(first_frames) >= tracks.frame_count) return;

  if (tracks.scales.empty()) tracks.scales.assign(tracks.poses.size(), 1);
  const std::vector<int> alone_from = alone_frames(tracks);
  const double fading_way = fading_share * bounds_of(zone).size();
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    double left = 1;
    for (int frame = first_frames[shard]; frame < tracks.frame_count; ++frame) {
      const std::size_t slot = tracks.slot(frame, shard);
      const Pose& before = tracks.pose(frame - 1, shard);
      left -= std::max(1 / (fading_seconds * tracks.fps),
                       distance(tracks.poses[slot].position, before.position) / fading_way);
      tracks.scales[slot] = std::min(tracks.scales[slot], static_cast<float>(std::max(left, 0.0)));
      if (left <= 0 && frame >= alone_from[shard]) tracks.poses[slot] = before;
    }
  }
  open_cracks(tracks, fracture, first_frames);
}

}  // namespace

void shrink_as_asked(Tracks& tracks, const Fracture& fracture, const SimulationOptions& options,
                     Warnings& warnings) {
  if (options.shrink.enabled) shrink_away(tracks, fracture, options.shrink, warnings);
  if (options.keep_within) shrink_leavers(tracks, fracture, *options.keep_within, warnings);
}

void warn_of_far_crumbs(const Tracks& tracks, const Fracture& fracture, Warnings& warnings) {
  constexpr double far_sizes = 8, crumbs_share = 0.02;
  const double far = far_sizes * bounds_of(fracture.solid->mesh.surface.positions).size();
  double farthest = 0, volume = 0, far_volume = 0;
  std::size_t count = 0;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    const MassProperties& mass = fracture.shards[shard].mass;
    const double way = distance(tracks.pose(tracks.frame_count - 1, shard).position, mass.centre);
    volume += mass.volume;
    if (way < far) continue;
    farthest = std::max(farthest, way);
    far_volume += mass.volume;
    ++count;
  }
  if (farthest < 2.5 * far || far_volume > crumbs_share * volume) return;
  warnings.push_back(
      fmt::format("{} small shards fly up to {:.0f} m, and widen the bake's bounds; "
                  "simulation.keep_within shrinks them away, and air_drag or max_speed slows them",
                  count, farthest));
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
