#pragma once

#include <span>
#include <vector>

#include "encode/options.h"
#include "encode/packed_layout.h"
#include "encode/shard_shape.h"

namespace shatter {

/// Items for consecutive frames. The first and the last hold for all time before and after.
struct FrameList {
  int first = 0;
  std::vector<packed::Word> items;
};

struct QuantizedShard {
  Vec3f pivot;
  int rotation_bits = 0;
  std::vector<packed::TrackKey> keys;  ///< Empty for a shard that never leads.
  FrameList owners;                    ///< Empty if no shard is ever led by another.
  FrameList scales;                    ///< Empty if no shard shrinks.
};

/// Everything that a dense or keyed texture holds, before it has a place in one.
struct QuantizedTracks {
  bool keyed = false;
  int frame_count = 0;
  int fps = 0;
  double position_step = 0;
  Vec3 gravity;  ///< Metres per frame squared.
  std::vector<QuantizedShard> shards;
  std::vector<int> crack_frames;  ///< Empty unless cracks are hidden.
  bool bends = false;             ///< `crack_frames` has the blends too.
};

/// Rounds no finer than `tolerance` needs. Where 24 bits cannot keep it, the result is the best
/// that they can do. Leaves crack_frames empty.
[[nodiscard]] QuantizedTracks quantize(const Tracks& tracks, std::span<const ShardShape> shapes,
                                       Encoding encoding, const Vec3& gravity, double tolerance);

}  // namespace shatter
