#pragma once

#include <optional>
#include <vector>

#include "geometry/rotation.h"
#include "geometry/surface.h"
#include "scene/clips.h"

namespace shatter {

/// How every shard moves. The lists that are per frame and shard hold frame 0 of each shard first.
struct Tracks {
  int frame_count = 0;
  int fps = 60;
  Index shard_count = 0;
  std::optional<double> ground;

  /// Per frame and shard. At frame 0 each pose is exactly the shard's pivot, not turned.
  std::vector<Pose> poses;

  /// Per frame and shard: the shard that leads the rigid chunk that this one is part of, which is
  /// itself when it is loose. A leader leads itself. Chunks only ever split, and a leader stays
  /// one. Empty when all shards are always loose.
  std::vector<Index> owners;

  /// Per frame and shard: its size about its pivot, from 0 to 1. Empty if all are always whole.
  std::vector<float> scales;

  /// Per bond: the first frame at which its shards may have parted, or frame_count if never.
  std::vector<int> break_frames;

  /// Per bond: the first frame at which its shards may have bent against each other while it still
  /// holds, or frame_count if never. Empty if no bond yields.
  std::vector<int> yield_frames;

  /// In order. Empty when nothing was asked that divides the frames.
  std::vector<ClipRange> clips;

  [[nodiscard]] std::size_t slot(int frame, Index shard) const {
    return static_cast<std::size_t>(frame) * shard_count + shard;
  }
  [[nodiscard]] const Pose& pose(int frame, Index shard) const { return poses[slot(frame, shard)]; }
  [[nodiscard]] float scale(int frame, Index shard) const {
    return scales.empty() ? 1 : scales[slot(frame, shard)];
  }
  [[nodiscard]] Index owner(int frame, Index shard) const {
    return owners.empty() ? shard : owners[slot(frame, shard)];
  }
};

}  // namespace shatter
