#pragma once

#include "geometry/surface.h"

namespace shatter {

/// Removes the positions that no triangle uses. The others keep their order. Returns the new
/// index of each, or no_index.
std::vector<Index> drop_unused_positions(Surface& surface);

}  // namespace shatter
