#pragma once

#include <vector>

#include "geometry/edges.h"
#include "geometry/surface.h"
#include "repair/triangle_groups.h"

namespace shatter {

// What a surface encloses, estimated from its winding number at a fixed set of points.

/// Whether `closed` lacks more than a little of the space that `original` clearly surrounds, by its
/// winding number. That happens when separate sheets enclose a body only together.
[[nodiscard]] bool lacks_enclosed_space(const Surface& closed, const Surface& original);

/// The shares of the space in a closed surface that it counts wrongly.
struct Overlap {
  double repeated = 0;  ///< In it twice or more.
  double inverted = 0;
};

[[nodiscard]] Overlap overlap_of(const Surface& closed);

/// Which of the `sheets` of a surface have the space that it encloses in front of them.
[[nodiscard]] std::vector<bool> sheets_facing_in(const Surface& surface, const Groups& sheets);

}  // namespace shatter
