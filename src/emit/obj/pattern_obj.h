#pragma once

#include <span>
#include <string>

#include "geometry/piece.h"

namespace shatter {

/// An OBJ with one object for each cell. Triangles on one facet are joined into a polygon where
/// they can be, and coordinates are exact, so that the cells still meet when they are read back.
[[nodiscard]] std::string pattern_obj(std::span<const Piece> cells);

}  // namespace shatter
