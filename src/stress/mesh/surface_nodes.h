#pragma once

#include "geometry/random.h"
#include "geometry/surface.h"

namespace shatter {

/// Points about `spacing` apart on a closed surface: on its corners, then along its sharp edges,
/// then over the rest. Tetrahedra between them keep those corners and edges.
[[nodiscard]] std::vector<Vec3> surface_nodes(const Surface& surface, double spacing,
                                              Random random);

}  // namespace shatter
