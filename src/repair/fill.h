#pragma once

#include <span>
#include <vector>

#include "geometry/edges.h"
#include "geometry/mesh.h"
#include "repair/triangle_groups.h"

namespace shatter {

/// The triangles that would close the holes of one shell.
struct Caps {
  std::size_t hole_count = 0;
  std::vector<Triangle> triangles;
  std::vector<Index> neighbours;  ///< Per cap triangle: a triangle of the shell at its hole's rim.
  bool flat = true;               ///< Whether each hole lies nearly in a plane.
};

/// With its caps, a shell is closed, whatever its shape.
[[nodiscard]] Caps caps_of(const Surface& surface, std::span<const Index> shell);

/// Whether a shell is the skin of a body with some holes in it, rather than a sheet such as a flag
/// or a leaf. `thickness` is what it would get as a sheet.
[[nodiscard]] bool encloses_body(const Surface& surface, std::span<const Index> shell,
                                 const Caps& caps, double thickness);

/// Adds the caps to the mesh and to the shell. They look like their neighbours, but have no
/// normals.
void add_caps(Mesh& mesh, std::vector<Index>& shell, const Caps& caps);

}  // namespace shatter
