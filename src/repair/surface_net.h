#pragma once

#include <functional>
#include <optional>

#include "geometry/box.h"
#include "geometry/surface.h"

namespace shatter {

/// A part of space, known by tests that may be called from several threads.
struct ImplicitShape {
  std::function<bool(const Vec3&)> contains;

  /// Whether the border could pass through a box that has all its corners on one side.
  std::function<bool(const Box&)> is_detailed;

  /// Optional: the border on the way from a point inside to one outside, where it is known.
  std::function<std::optional<Vec3>(const Vec3&, const Vec3&)> exact_border;
};

/// A closed surface around the part of `shape` in `box`, from a grid with cells `spacing` wide
/// (Gibson, "Constrained elastic surface nets", without the relaxation).
[[nodiscard]] Surface surface_net(const ImplicitShape& shape, const Box& box, double spacing);

}  // namespace shatter
