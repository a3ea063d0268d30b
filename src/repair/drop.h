#pragma once

#include "geometry/edges.h"
#include "geometry/mesh.h"
#include "repair/triangle_groups.h"

namespace shatter {

/// Whether a triangle's corners lie on one line, but for rounding.
[[nodiscard]] bool is_collapsed(const Surface& surface, Index triangle);

/// Whether any triangle is not collapsed.
[[nodiscard]] bool has_area(const Surface& surface);

/// The groups of two or more triangles that have the same corners, in any order.
[[nodiscard]] Groups repeated_triangles(const Surface& surface, const Edges& edges);

/// Where a quad is there twice, split along different diagonals, splits the second like the first,
/// which makes repeated triangles of them. Returns whether there were any.
bool align_repeated_quads(Mesh& mesh, const Edges& edges);

// Each of these returns how many triangles it dropped.

/// Drops the triangles that use one position twice, which the other steps do not expect.
std::size_t drop_pinched(Mesh& mesh);

/// Drops the collapsed triangles at open edges. Elsewhere they hold the surface together.
std::size_t drop_loose_collapsed(Mesh& mesh, const Edges& edges);

/// Keeps one of each repeated triangle, and one side of a two-sided surface. The exceptions are
/// where two closed parts share faces: a wall between them goes altogether, and a face that both
/// show is left for the union.
std::size_t drop_repeated(Mesh& mesh, const Edges& edges);

/// Drops one side of each closed shell that lies in a plane, and all of each shell with no area.
std::size_t drop_flat_backs(Mesh& mesh, const Groups& shells);

}  // namespace shatter
