#pragma once

#include "geometry/surface.h"

namespace shatter {

/// How much the triangles of a surface run through each other, as the cards of a bush do.
enum class Tangle {
  none,   ///< A triangle crosses only a few others, on average.
  loose,  ///< It crosses many, but their union is still of a useful size.
  dense,  ///< The union grows with the cube of the triangles, and would take minutes.
};

[[nodiscard]] Tangle tangle_of(const Surface& surface);

/// In how many of its triangles' boxes a point of the surface's own box lies, on average. Search
/// trees slow down in proportion.
[[nodiscard]] double box_depth(const Surface& surface);

}  // namespace shatter
