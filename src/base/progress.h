#pragma once

#include <functional>

namespace shatter {

/// Hears how far a stage has come, from 0 to 1. It may be empty. Call it from one thread at a time.
using Progress = std::function<void(double fraction)>;

}  // namespace shatter
