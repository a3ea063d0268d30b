#pragma once

#include <vector>

#include "geometry/shapes.h"

namespace shatter {

/// Lines that stand for a shape, each through its points in order.
using Outline = std::vector<std::vector<Vec3>>;

[[nodiscard]] Outline outline_of(const Box& box);

/// Three great circles.
[[nodiscard]] Outline outline_of(const Sphere& sphere);

/// Its borders and creases, or its sharpest edges if it is smooth or has thousands.
[[nodiscard]] Outline outline_of(const Surface& surface);

[[nodiscard]] Outline arrow_outline(const Vec3& tail, const Vec3& tip);

}  // namespace shatter
