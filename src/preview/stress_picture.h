#pragma once

#include <optional>
#include <string>

#include "geometry/surface.h"
#include "image/image.h"

namespace shatter {

/// The outside of a stressed body. The lists are per position.
struct StressedSurface {
  Surface surface;
  std::vector<Vec3> displacements;  ///< m
  std::vector<double> stresses;     ///< Pa; the greatest principal.
  std::vector<Vec3> directions;     ///< Of that stress.

  double scale_top = 0;  ///< Pa. Higher stresses share the last colour.
  std::optional<Index> crack_start;
};

/// The shape, deformed enough to see, from above and from below, with a colour scale and strokes
/// along the tension.
[[nodiscard]] Image stress_picture(const StressedSurface& body);

}  // namespace shatter
