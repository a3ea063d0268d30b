#pragma once

#include "geometry/surface.h"

namespace shatter {

// Estimates from a fixed set of points spread through the box around a surface.

/// Whether `closed` lacks more than a little of the space that `original` clearly surrounds, by its
/// winding number. That happens when separate sheets enclose a body only together.
[[nodiscard]] bool lacks_enclosed_space(const Surface& closed, const Surface& original);

/// Whether more than a little of the space in `closed` is in it twice, or inside out.
[[nodiscard]] bool overlaps_much(const Surface& closed);

}  // namespace shatter
