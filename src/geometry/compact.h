#pragma once

#include "geometry/surface.h"

namespace shatter {

/// Removes the positions that no triangle uses. The others keep their order.
void drop_unused_positions(Surface& surface);

}  // namespace shatter
