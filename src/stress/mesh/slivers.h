#pragma once

#include "geometry/random.h"
#include "stress/mesh/element_graph.h"

namespace shatter {

/// Volume against the cube of the edge length: 1 for a regular tetrahedron, 0 for a flat one, and
/// negative for one that is inside out.
[[nodiscard]] double element_quality(const Tetrahedra& mesh, Index element);

/// Delaunay meshes hold nearly flat elements, which are far too stiff. This moves the `movable`
/// nodes to fatten them, peels off those that lie on the surface, and drops any still flat.
void remove_slivers(Tetrahedra& mesh, const Marks& movable, Random random);

}  // namespace shatter
