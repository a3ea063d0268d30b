#pragma once

#include <span>
#include <vector>

#include "encode/shard_shape.h"

// How finely poses must be rounded to keep a tolerance.

namespace shatter {

/// The gap between single-precision numbers of this size.
[[nodiscard]] double float_spacing(double size);

/// When a shard leads, and how much.
struct Leadership {
  int from = -1;      ///< The first frame, or -1 if it never does.
  double radius = 0;  ///< Of all that it ever leads, about its pivot.
};

[[nodiscard]] std::vector<Leadership> find_leaders(const Tracks& tracks,
                                                   std::span<const ShardShape> shapes);

/// The greatest coordinate of any pivot's displacement.
[[nodiscard]] double farthest_travel(const Tracks& tracks);

/// A step that a short float holds. With `has_margin`, up to twice the error is allowed if that
/// keeps `travel` within two bytes.
[[nodiscard]] double choose_position_step(double allowed_error, double travel, bool has_margin);

/// The bits, besides the sign, of each modified Rodrigues parameter.
[[nodiscard]] int choose_rotation_bits(double allowed_error, double radius);

}  // namespace shatter
