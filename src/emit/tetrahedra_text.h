#pragma once

#include <span>
#include <string>

#include "geometry/tetrahedra.h"

namespace shatter {

/// Numbers that go with each node, or with each element.
struct MeshField {
  enum class On { nodes, elements };

  std::string name;
  On on = On::elements;
  std::size_t components = 1;  ///< 1, 3, or 9 for a tensor.
  std::vector<double> values;
};

/// A Gmsh .msh file, in version 2.2 ASCII, with one view for each field.
[[nodiscard]] std::string gmsh_text(const Tetrahedra& mesh, std::span<const MeshField> fields = {});

/// A MEDIT .mesh file.
[[nodiscard]] std::string medit_text(const Tetrahedra& mesh);

}  // namespace shatter
