#pragma once

#include "geometry/surface.h"

namespace shatter {

/// A unit normal for each corner, smooth across the triangles around its position that turn by less
/// than `crease_degrees` from its own. With `groups`, one per triangle, only those of the same
/// group count, and triangles in the group no_index are skipped and get zeros.
[[nodiscard]] std::vector<Vec3f> corner_normals(const Surface& surface, double crease_degrees,
                                                const std::vector<Index>& groups = {});

}  // namespace shatter
