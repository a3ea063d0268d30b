#pragma once

#include "geometry/random.h"
#include "geometry/search/surface_index.h"
#include "geometry/tetrahedra.h"

namespace shatter {

/// Irregular tetrahedra that follow the solid's surface, about as many as voxels of `size` would
/// give. Some nodes may be unused.
[[nodiscard]] Tetrahedra delaunay_tetrahedra(const SurfaceIndex& solid, double size, Random random);

}  // namespace shatter
