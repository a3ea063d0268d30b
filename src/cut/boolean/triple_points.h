#pragma once

#include <vector>

#include "cut/boolean/edge_crossings.h"

namespace shatter {

/// A point where a seam passes through a third triangle.
struct SeamCrossing {
  Index seam = 0;
  Passage passage;
  Index position = 0;
};

/// Adds a position wherever three triangles of a surface in general position meet, and lists it for
/// each of their three seams. Sorted by seam, and then along it.
[[nodiscard]] std::vector<SeamCrossing> find_triple_points(WorkingSurface& work,
                                                           const EdgeCrossings& crossings,
                                                           double slack);

}  // namespace shatter
