#pragma once

#include <array>

#include "geometry/vec.h"

namespace shatter {

enum class TriangleContact {
  apart,        ///< Or meeting only along their edges, or at a point.
  touching,     ///< An edge of one lies inside the other.
  crossing,     ///< They pass through each other.
  overlapping,  ///< They share some area of one plane.
};

/// Distances under `tolerance` count as zero, so a triangle thinner than that meets nothing.
[[nodiscard]] TriangleContact contact_between(const std::array<Vec3, 3>& a,
                                              const std::array<Vec3, 3>& b, double tolerance);

}  // namespace shatter
