#pragma once

#include <optional>
#include <span>

#include "geometry/rotation.h"
#include "geometry/zone.h"

namespace shatter {

/// Where one pattern goes on one piece: the options, after an impact has had its say.
struct Layout {
  const Surface& surface;
  bool shell = false;
  Box bounds;                  ///< Of the surface.
  Box model_bounds;            ///< Of the intact model.
  Box space;                   ///< Cells must be right in here, which is a little more than bounds.
  const Zone* zone = nullptr;  ///< If set, only this part breaks.

  std::optional<int> shards;
  std::optional<Vec3> at;
  std::optional<Vec3> axis;  ///< Of unit length.
  std::optional<double> radius;

  /// The bounds of what breaks.
  [[nodiscard]] Box window() const {
    return zone == nullptr ? bounds : intersection(space, bounds_of(*zone));
  }
};

/// A box around `bounds` that is not flat, and whose sides no face of the solid lies in.
constexpr Box space_around(const Box& bounds) { return bounds.padded(bounds.size() * 1e-3); }

constexpr Vec3 unit_axis(std::size_t axis) {
  Vec3 unit;
  unit[axis] = 1;
  return unit;
}

/// The bounds of `points` in the frame whose axes are the rows of `frame`.
[[nodiscard]] Box bounds_in(const Mat3& frame, std::span<const Vec3> points);

/// The direction along a beam or through a pane. It is a coordinate axis unless the shape is
/// clearly turned away from those, with `least_share` of its spread or its area that way.
[[nodiscard]] Vec3 long_axis(const Surface& surface, double least_share = 0.8);
[[nodiscard]] Vec3 thin_axis(const Surface& surface, double least_share = 0.8);

}  // namespace shatter
