#pragma once

#include <functional>

#include "geometry/surface.h"

namespace shatter::testing {

/// The welded boundary of those unit cubes, of `side` along each axis from the origin, for which
/// `filled(x, y, z)` holds. It is called once for each.
[[nodiscard]] Surface cubes_surface(int side, const std::function<bool(int, int, int)>& filled);

/// The first step of a Menger sponge, from 0 to 3: volume 20, area 72.
[[nodiscard]] Surface sponge_surface();

}  // namespace shatter::testing
