#pragma once

#include "geometry/mesh.h"

namespace shatter {

/// A new, closed surface around where the winding number of `mesh` is beyond a half either way,
/// found on a grid of about a million cells. What encloses nothing is wrapped to about `thickness`,
/// or to two cells if that is more. Each triangle looks like the nearest one of `mesh`, but has no
/// normals. It works on any triangles at all, at the price of their sharp edges.
[[nodiscard]] Mesh remesh(const Mesh& mesh, double thickness);

/// The same space without its outer skin: it ends `depth` behind the triangles that bound it, and
/// so shows only through their gaps. It is found on a grid of cells twice as wide as `depth`.
[[nodiscard]] Mesh remesh_core(const Mesh& mesh, double depth);

}  // namespace shatter
