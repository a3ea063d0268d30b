#pragma once

#include "physics/collision/collision_shape.h"
#include "physics/options.h"

namespace shatter {

/// The intact model as a whole, to which every default is scaled.
struct ModelFacts {
  Box bounds;
  Vec3 centre;  ///< Of mass.
  double volume = 0;
  TypicalShard typical;
  Substance substance;  ///< That of most of its volume.
};

[[nodiscard]] ModelFacts model_facts(const Fracture& fracture);

[[nodiscard]] inline std::optional<double> ground_height(const Ground& ground,
                                                         const ModelFacts& model) {
  if (ground.none) return std::nullopt;
  return ground.height.value_or(model.bounds.min.y);
}

}  // namespace shatter
