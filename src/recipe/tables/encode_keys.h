#pragma once

#include "encode/options.h"

namespace shatter {

class Keys;

/// The keys of [output] that shape the texture.
void encode_keys(Keys& keys, EncodeOptions& options);

}  // namespace shatter
