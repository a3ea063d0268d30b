#pragma once

#include <span>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

struct Edge {
  Index from = 0, to = 0;
};

/// Appends triangles that fill the area to the left of `edges`, seen against `normal`.
///
/// The edges come in any order, and as many must arrive at each position as leave it. They may form
/// several loops, with holes, pinches and collinear runs. Whatever the geometry, even loops that
/// cross, the call ends, adds no position, and the boundary of the triangles is exactly `edges`.
void triangulate(std::span<const Vec3> positions, std::span<const Edge> edges, const Vec3& normal,
                 std::vector<Triangle>& triangles);

/// The same for one loop, which need not be flat. The triangles turn the way that it does.
void triangulate_loop(std::span<const Vec3> positions, std::span<const Index> loop,
                      std::vector<Triangle>& triangles);

/// A normal to triangulate loops with. If they enclose no area, it is that of the plane they span.
[[nodiscard]] Vec3 facing_of(std::span<const Vec3> positions, std::span<const Edge> edges);

/// The area that loops of edges enclose, along its normal.
[[nodiscard]] Vec3 enclosed_area_vector(std::span<const Vec3> positions,
                                        std::span<const Edge> edges);

}  // namespace shatter
