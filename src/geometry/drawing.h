#pragma once

#include <vector>

#include "geometry/vec.h"

namespace shatter {

/// A polyline. It is closed if its last point is its first.
using Stroke = std::vector<Vec2>;

/// Lines on a page, with x to the right and y up.
struct Drawing {
  std::vector<Stroke> strokes;
  Vec2 page;  ///< It runs from the origin to here, in any unit.
};

}  // namespace shatter
