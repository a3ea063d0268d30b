#pragma once

#include "geometry/plane.h"
#include "stress/solve/weak_spot.h"

namespace shatter {

struct FlatCrack {
  Plane plane;
  std::vector<Index> elements;  ///< Those that it runs through.
};

/// A body that has come apart, or that would not.
struct Split {
  /// What is left of the elements, largest first. Fewer than two if the body held together.
  std::vector<std::vector<Index>> parts;

  std::vector<FlatCrack> cracks;  ///< Empty after erosion.
};

/// How well to solve while cracking, where little but the place of the peak matters.
inline constexpr double crack_tolerance = 1e-3;
inline constexpr int crack_iterations = 1000;

/// A part with fewer elements is a crumb, which counts as removed.
inline constexpr std::size_t least_part_elements = 10;

/// Takes out the elements on a plane across the tension at `start`, as far as they are joined to
/// it. Where the body still hangs together, as a ring does, it solves and cracks again.
[[nodiscard]] Split split_by_planes(Elasticity& elasticity, WeakSpot start);

/// Takes out `start`, then always the most stressed element, until the body comes apart.
[[nodiscard]] Split split_by_erosion(Elasticity& elasticity, const WeakSpot& start);

/// Removes the parts with fewer than `least` elements, and returns the others.
std::vector<std::vector<Index>> remove_crumbs(Elasticity& elasticity, std::size_t least);

}  // namespace shatter
