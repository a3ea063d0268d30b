#pragma once

#include "encode/options.h"
#include "simplify/options.h"

namespace shatter {

class Keys;

/// The keys of [output] that shape the texture.
void encode_keys(Keys& keys, EncodeOptions& options);

/// The keys of `[output]` that lighten the mesh.
void detail_keys(Keys& keys, DetailOptions& options);

}  // namespace shatter
