#pragma once

#include <string>
#include <vector>

namespace shatter {

/// Stages append to this list; only the command line prints it. It is also copied into the
/// manifest, so a warning names a file by its base name and holds no timing.
using Warnings = std::vector<std::string>;

}  // namespace shatter
