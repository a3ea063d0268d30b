#pragma once

#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// A place where a limb is thinner than it is a little way along in both directions.
struct Neck {
  Vec3 at;
  Vec3 axis;            ///< Along the limb, of unit length.
  double radius = 0;    ///< To the farthest point of its section.
  double swelling = 1;  ///< The section on its thinner side, over its own.
};

/// Up to `most` necks of a closed surface, the most marked first.
[[nodiscard]] std::vector<Neck> find_necks(const Surface& closed, std::size_t most);

}  // namespace shatter
