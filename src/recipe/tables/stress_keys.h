#pragma once

#include "stress/options.h"

namespace shatter {

class Keys;

/// The keys of `pattern = "stress"` in a `[[fracture]]` table.
void stress_keys(Keys& keys, StressOptions& options);

/// Those that still apply when a blow is the load, as in `[dynamic]`.
void struck_stress_keys(Keys& keys, StressOptions& options);

}  // namespace shatter
