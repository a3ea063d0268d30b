#pragma once

#include "geometry/mesh.h"
#include "geometry/piece.h"

namespace shatter {

/// The union of the parts of `mesh`, with the attributes that they had. The triangles of `mesh`
/// from `given_count` on are repair's own, and a pocket that is sealed by those is no cavity of the
/// model: it is left out.
[[nodiscard]] Mesh mesh_of_union(const Piece& united, const Mesh& mesh, Index given_count);

}  // namespace shatter
