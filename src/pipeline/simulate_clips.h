#pragma once

#include "pipeline/simulate.h"

namespace shatter {

/// Like simulate(), but it also closes each stage that loops, and adds the rebuild.
[[nodiscard]] SimulatedBreak simulate_clips(const std::shared_ptr<const Fracture>& fracture,
                                            MotionSettings settings, const CutContext& context,
                                            const Progress& progress, Warnings& warnings);

}  // namespace shatter
