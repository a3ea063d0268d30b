#pragma once

#include "base/value.h"
#include "emit/engines/adapters.h"

namespace shatter {

/// A graph for Babylon.js's Node Material Editor: the texture, the decoder as one block, and PBR
/// shading made of ordinary blocks.
[[nodiscard]] Value node_material(const AdapterSource& source);

}  // namespace shatter
