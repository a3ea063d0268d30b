#pragma once

#include "pattern/drawn/cutter_options.h"
#include "pattern/rough/noise_options.h"

namespace shatter {

class Keys;

/// The keys of a `noise` table.
void noise_keys(Keys& keys, NoiseOptions& noise);

/// The shapes of a drawn cut, to add among the keys of a pattern.
void cutter_keys(Keys& keys, CutterOptions& cutter);

}  // namespace shatter
