#pragma once

#include <span>

#include "geometry/mesh.h"

namespace shatter {

// Edits that keep a mesh's attributes in step with its triangles.

/// Leaves only these triangles, in this order.
void keep_triangles(Mesh& mesh, std::span<const Index> triangles);

/// Keeps the order of the others.
void drop_unused_positions(Mesh& mesh);

/// Reverses a triangle, and any of its normals that would then point behind it.
void flip_triangle(Mesh& mesh, Index triangle);

/// Gives a corner the normal and the tangent of the surface's other side.
void reverse_shading(Mesh& mesh, std::size_t corner);

/// The tangent at a point of a triangle, from those of its three corners. Not of unit length.
[[nodiscard]] Tangent blend_tangents(const Tangent* corners, const Vec3& weights);

/// Adds a triangle, whose positions are already in `mesh`, with the material and object of triangle
/// `source` of `from`. Its corners get the attributes that `source` has nearest to them. `from` may
/// be `mesh` itself.
void add_triangle_like(Mesh& mesh, const Triangle& triangle, const Mesh& from, Index source);

/// No triangles and no positions, but the materials and object names of `mesh`.
[[nodiscard]] Mesh empty_like(const Mesh& mesh);

/// These triangles, with only the positions that they use. Their material and object indices still
/// refer to the lists of `mesh`, which are not copied. Takes time for the part, not the whole.
[[nodiscard]] Mesh part_of(const Mesh& mesh, std::span<const Index> triangles);

/// Adds the triangles of `part`, sharing no position. Both must derive from the same mesh.
void append(Mesh& whole, const Mesh& part);

}  // namespace shatter
