#pragma once

#include <vector>

#include "cut/boolean/edge_crossings.h"
#include "geometry/search/bvh.h"

namespace shatter {

/// For the edge from corner k of triangle t, at index 3 t + k: the winding number of a closed
/// surface just in front of t, where that edge starts.
///
/// The surface must be in general position, with every coordinate a multiple of 4.
[[nodiscard]] std::vector<int> front_windings(const Surface& on_grid, const Bvh& bvh,
                                              const EdgeCrossings& crossings);

}  // namespace shatter
