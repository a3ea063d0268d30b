#pragma once

#include <memory>

#include "base/progress.h"
#include "base/warnings.h"
#include "physics/options.h"
#include "pipeline/plan_cut.h"
#include "scene/motion.h"
#include "scene/shards.h"

namespace shatter {

/// All that decides how shards move, with its files loaded.
struct MotionSettings {
  SimulationOptions options;
  FractureLevel struck;  ///< The pattern of `[dynamic]`.
  bool wants_impacts = false;
};

struct SimulatedBreak {
  /// The shards that `motion` is about: the given ones, unless `[dynamic]` cut a copy of them.
  std::shared_ptr<const Fracture> fracture;
  Motion motion;
};

/// How many shards there can be once `[dynamic]` has cut all that it may.
[[nodiscard]] std::size_t most_shards(const Fracture& fracture, const MotionSettings& settings,
                                      const CutContext& context);

[[nodiscard]] SimulatedBreak simulate(std::shared_ptr<const Fracture> fracture,
                                      const MotionSettings& settings, const CutContext& context,
                                      const Progress& progress, Warnings& warnings);

}  // namespace shatter
