#pragma once

#include "read/animation_options.h"

namespace shatter {

class Keys;

void convert_keys(Keys& keys, AnimationOptions& options);

}  // namespace shatter
