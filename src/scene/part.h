#pragma once

#include "geometry/mesh.h"
#include "scene/substance.h"

namespace shatter {

/// A share of the model that is all of one substance.
struct Part {
  Substance substance;
  bool is_fibrous = false;  ///< Like wood: a plank of it snaps across under a heavy blow.

  /// The look of its cut faces.
  Material interior{.name = "interior",
                    .color = {0.72F, 0.66F, 0.56F, 1},
                    .roughness = 0.9F,
                    .is_interior = true};

  /// From 0 to 1: how far its cut faces take the colour of the nearest original surface.
  float surface_color = 0;
  bool has_grain = false;  ///< The U of its cut faces runs along Shard::grain.

  std::string name;             ///< As its table gives it, if it does.
  Index number = no_index;      ///< Of the `[[part]]` table that it comes from, if any.
  bool fixed = false;           ///< It never moves or breaks, and holds what touches it.
  bool hides_cracks = true;     ///< If the output hides any.
  double contact_distance = 0;  ///< m. Above 0, it takes the place of the fracture's.
};

}  // namespace shatter
