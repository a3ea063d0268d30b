#pragma once

#include <span>

#include "geometry/surface.h"

namespace shatter {

/// A closed convex surface on at most `max_vertices` of `points` (at least 4). The point farthest
/// outside is added next, until none is outside by more than `tolerance` times the size of them
/// all. Points that lie in a plane or on a line are given a little thickness.
[[nodiscard]] Surface convex_hull(std::span<const Vec3> points, double tolerance,
                                  Index max_vertices);

}  // namespace shatter
