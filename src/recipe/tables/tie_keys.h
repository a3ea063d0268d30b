#pragma once

#include "physics/options.h"

namespace shatter {

class Keys;

/// Adds the tables `hinge` and `rope`.
void tie_keys(Keys& keys, SimulationOptions& options);

}  // namespace shatter
