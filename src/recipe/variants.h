#pragma once

#include <cstdint>

#include "base/value.h"
#include "physics/options.h"

namespace shatter {

/// Makes `options` those of one variant, counted from 0: it gets a seed of its own, and a number
/// from each range. Variant 0 keeps the seed, and none depends on how many there are. Returns what
/// was drawn by key, such as "force.0.speed".
Value draw_variant(SimulationOptions& options, std::uint64_t recipe_seed, int variant);

}  // namespace shatter
