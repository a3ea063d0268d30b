#pragma once

#include "pipeline/simulate.h"

/// Chips stay out of the simulation, where thousands would cost more than all else. They are moved
/// afterwards, through the motion of the other shards.
namespace shatter {

/// The other shards, in their order, with the bonds between them.
[[nodiscard]] Fracture without_chips(const Fracture& fracture);

/// Holds the last frame for `frames` more, in which chips can land.
void hold_still(Motion& motion, int frames);

/// Adds the chips of `chipped` to `hosts`, which is the simulation of the rest. `were_cut` says
/// that blows have changed those.
[[nodiscard]] SimulatedBreak with_chips(const SimulatedBreak& hosts, bool were_cut,
                                        std::shared_ptr<const Fracture> chipped,
                                        const SimulationOptions& options,
                                        const CutContext& context);

}  // namespace shatter
