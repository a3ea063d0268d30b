#pragma once

#include "read/options.h"
#include "repair/options.h"

namespace shatter {

class Keys;

/// Adds the tables [model] and [repair].
void model_keys(Keys& keys, ModelOptions& model, RepairOptions& repair);

}  // namespace shatter
