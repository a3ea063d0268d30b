#pragma once

#include "geometry/edges.h"
#include "geometry/mesh.h"

namespace shatter {

/// Splits each open edge at the ends of other open edges that lie along it, and returns how many
/// such places there were. `size` is that of the model.
std::size_t mend_t_junctions(Mesh& mesh, const Edges& edges, double size);

}  // namespace shatter
