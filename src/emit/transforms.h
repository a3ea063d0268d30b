#pragma once

#include <string>

#include "scene/tracks.h"

namespace shatter {

/// Every pose as a CSV row, frame by frame, with all of its bits.
[[nodiscard]] std::string transforms_csv(const Tracks& tracks);

}  // namespace shatter
