#pragma once

#include "geometry/cell_grid.h"
#include "geometry/search/surface_index.h"
#include "geometry/tetrahedra.h"

namespace shatter {

/// Five tetrahedra for each cell whose centre is inside the solid.
[[nodiscard]] Tetrahedra voxel_tetrahedra(const SurfaceIndex& solid, const CellGrid& grid);

}  // namespace shatter
