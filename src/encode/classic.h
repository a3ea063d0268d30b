#pragma once

#include "encode/animation.h"
#include "scene/tracks.h"

namespace shatter {

/// Throws ErrorKind::request if a classic texture would have a side longer than `max_side`.
void check_classic_fits(std::size_t shard_count, int frame_count, int max_side);

[[nodiscard]] Animation encode_classic(const Tracks& tracks, int max_side);

/// Texel `column` of a shard's row, which counts from the bottom of the image.
[[nodiscard]] inline const std::uint8_t* classic_texel(const Image& image, Index shard,
                                                       int column) {
  return image.pixel(column, image.height - 1 - static_cast<int>(shard));
}

/// The point that a position texel stands for.
[[nodiscard]] inline Vec3 classic_position(const Box& box, const std::uint8_t* texel) {
  return box.min + times_each(box.extent() / 255, {1.0 * texel[0], 1.0 * texel[1], 1.0 * texel[2]});
}

}  // namespace shatter
