#pragma once

#include <optional>

#include "cut/region.h"
#include "pattern/drawn/cutter_options.h"
#include "pattern/pattern.h"

namespace shatter {

/// Where the flat shapes of a drawn cut lie.
struct DrawingPlacement {
  std::optional<Vec3> at;    ///< The origin, and the page's centre. Unset, the model's centre.
  std::optional<Vec3> axis;  ///< Towards the viewer. Unset, across the model's thinnest side.
  double turn = 0;           ///< Degrees, anticlockwise for the viewer.
};

/// The regions into which the shapes divide the space around the target. Throws a request error if
/// they miss the whole model; there are no regions if they only miss this target.
[[nodiscard]] Regions drawn_regions(const CutterOptions& options, const DrawingPlacement& placement,
                                    const PatternTarget& target);

}  // namespace shatter
