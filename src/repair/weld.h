#pragma once

#include "geometry/edges.h"
#include "geometry/surface.h"

namespace shatter {

// Each returns how many positions it took out of use. They stay in the list.

/// Joins positions that are exactly equal, which moves nothing.
std::size_t weld_equal(Surface& surface);

/// Closes cracks, by joining ends of open edges that are much nearer to each other than to their
/// neighbours along those edges. `size` is that of the model.
std::size_t weld_cracks(Surface& surface, const Edges& edges, double size);

}  // namespace shatter
