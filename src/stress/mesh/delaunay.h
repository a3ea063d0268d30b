#pragma once

#include "geometry/random.h"
#include "geometry/tetrahedra.h"

namespace shatter {

/// The Delaunay tetrahedra of distinct points that are about `spacing` apart, in either
/// orientation. Some at the convex hull are left out: those whose spheres are larger than the
/// cloud.
[[nodiscard]] std::vector<Tetrahedron> delaunay_elements(const std::vector<Vec3>& points,
                                                         double spacing, Random random);

}  // namespace shatter
