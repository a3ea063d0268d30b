#pragma once

#include "physics/collision/hull.h"

namespace shatter {

/// A box, which may be flat. `unit` is the size of what will hit it.
[[nodiscard]] Hull box_hull(const Box& box, double unit);

/// One for each triangle that has an area. Triangles are neighbours where their corners coincide.
[[nodiscard]] std::vector<Hull> triangle_hulls(const Surface& mesh, double unit);

}  // namespace shatter
