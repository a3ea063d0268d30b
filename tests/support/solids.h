#pragma once

#include <functional>

#include "geometry/rotation.h"
#include "geometry/surface.h"

namespace shatter::testing {

/// The welded boundary of the unit cubes of a grid for which `filled(x, y, z)` holds.
[[nodiscard]] Surface blocks(int side, const std::function<bool(int, int, int)>& filled);

/// A cube of side 3 with a square bore along each axis: volume 20, area 72.
[[nodiscard]] Surface sponge();

/// A cube of side 3 with a sealed hollow: volume 26, area 60.
[[nodiscard]] Surface hollow_cube();

/// A ring about the y axis, about 3 across, whose tube swells and shrinks. It has 8 `detail`^2
/// triangles.
[[nodiscard]] Surface lumpy_ring(int detail = 16);

[[nodiscard]] Surface transformed(Surface surface, const Quat& turn, double scale = 1);

}  // namespace shatter::testing
