#pragma once

#include <span>
#include <vector>

#include "encode/packed_layout.h"

namespace shatter {

/// How the keys of one track are decoded, and how near they must stay.
struct KeyFit {
  double position_step = 0;
  int rotation_bits = 0;
  Vec3 gravity;       ///< Metres per frame squared.
  double radius = 0;  ///< Of all that the track carries, about its pivot.
  double tolerance = 0;
};

/// Keeps the first and the last of `keys`, which has one for each frame, and few in between.
/// `wanted` has the true offset and rotation at each. The error is that of the quantized keys.
[[nodiscard]] std::vector<packed::TrackKey> reduce_keys(std::span<const packed::TrackKey> keys,
                                                        std::span<const Pose> wanted,
                                                        const KeyFit& fit);

}  // namespace shatter
