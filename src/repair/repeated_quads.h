#pragma once

#include "geometry/edges.h"
#include "geometry/mesh.h"

namespace shatter {

/// Where a quad is there twice, split along different diagonals, splits the second like the first,
/// which makes repeated triangles of them. Returns whether there were any.
///
/// A warped quad and its back make a tetrahedron. That is left as it is unless it has no thickness,
/// or is part of a two-sided surface.
bool align_repeated_quads(Mesh& mesh, const Edges& edges);

}  // namespace shatter
