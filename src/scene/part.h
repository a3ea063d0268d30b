#pragma once

#include "geometry/mesh.h"
#include "scene/substance.h"

namespace shatter {

/// A share of the model that is all of one substance.
struct Part {
  Substance substance;

  /// The look of its cut faces.
  Material interior{.name = "interior",
                    .color = {0.72F, 0.66F, 0.56F, 1},
                    .roughness = 0.9F,
                    .is_interior = true};
};

}  // namespace shatter
