#pragma once

#include "geometry/edges.h"
#include "geometry/mesh.h"
#include "repair/triangle_groups.h"

namespace shatter {

/// More triangles share an edge only in a book of pages, where searching them would be quadratic.
constexpr std::size_t most_pages = 16;

/// Whether a triangle's corners lie on one line, but for rounding.
[[nodiscard]] bool is_collapsed(const Surface& surface, Index triangle);

/// Whether any triangle is not collapsed.
[[nodiscard]] bool has_area(const Surface& surface);

/// The groups of two or more triangles that have the same corners, in any order.
[[nodiscard]] Groups repeated_triangles(const Surface& surface, const Edges& edges);

// Each of these returns how many triangles it dropped.

/// Drops the triangles that use one position twice, which the other steps do not expect.
std::size_t drop_pinched(Mesh& mesh);

/// Drops the collapsed triangles at open edges. Elsewhere they hold the surface together.
std::size_t drop_loose_collapsed(Mesh& mesh, const Edges& edges);

/// Keeps one of each repeated triangle, and one side of a two-sided surface. The exceptions are
/// where closed parts share faces. The walls between them go altogether if all are made of repeated
/// triangles. Otherwise they are left for the union, as is a face that two parts show.
std::size_t drop_repeated(Mesh& mesh, const Edges& edges);

/// Drops one side of each closed shell that lies in a plane, and all of each shell with no area.
std::size_t drop_flat_backs(Mesh& mesh, const Groups& shells);

}  // namespace shatter
