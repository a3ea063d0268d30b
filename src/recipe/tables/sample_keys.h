#pragma once

#include "sampling/options.h"

namespace shatter {

class Keys;

/// The keys of [sample].
void sample_keys(Keys& keys, SampleOptions& options);

}  // namespace shatter
