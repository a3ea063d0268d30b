#pragma once

#include <string>
#include <string_view>

#include "geometry/tetrahedra.h"
#include "read/input_files.h"

namespace shatter {

/// Reads a MEDIT .mesh or a Gmsh .msh file, whichever its text shows it to be. The result has at
/// least one element; all have volume and the right orientation, and no two lie on the same side of
/// a face. Otherwise this throws an input error that names the cause.
[[nodiscard]] Tetrahedra read_tetrahedra(InputFiles& files, const std::string& path);

/// The same from decoded text. `path` is for messages.
[[nodiscard]] Tetrahedra parse_tetrahedra(std::string_view text, std::string_view path);

// Each gives valid indices, and the corners only of second-order elements.
[[nodiscard]] Tetrahedra parse_medit(std::string_view text, std::string_view path);
[[nodiscard]] Tetrahedra parse_gmsh(std::string_view text, std::string_view path);

}  // namespace shatter
