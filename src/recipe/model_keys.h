#pragma once

#include "read/options.h"
#include "repair/options.h"

namespace shatter {

class Keys;

/// The top-level keys that say how to read and repair the input mesh.
void model_keys(Keys& keys, ModelOptions& model, RepairOptions& repair);

}  // namespace shatter
