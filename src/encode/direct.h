#pragma once

#include <span>

#include "encode/direct_layout.h"
#include "encode/played_pose.h"
#include "encode/shard_shape.h"

namespace shatter {

/// Rounds no finer than `tolerance` needs. `crack_frames` is empty unless cracks are hidden or,
/// with `bends`, has the blends. Throws ErrorKind::request if a side would be longer than
/// `max_side`.
[[nodiscard]] Image encode_direct(const Tracks& tracks, std::span<const ShardShape> shapes,
                                  std::span<const int> crack_frames, bool bends, double tolerance,
                                  int max_side);

/// The size if every shard is loose and stays near, and something moves in every frame.
[[nodiscard]] ImageSize direct_size(std::size_t shard_count, int frame_count);

/// What shaders/playback/direct.glsl computes. `frame` is within the clip.
[[nodiscard]] PlayedPose direct_pose(const Image& image, const direct::TextureLayout& layout,
                                     Index shard, double frame);

}  // namespace shatter
