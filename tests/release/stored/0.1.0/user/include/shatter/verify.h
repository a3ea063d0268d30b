#pragma once

#include <string>
#include <vector>

#include "shatter/error.h"

namespace shatter {

/// Does what `shatter verify` does for the manifest at this path. Returns a message for each fault,
/// and throws an Error only if the manifest itself cannot be read.
[[nodiscard]] std::vector<std::string> verify(const std::string& manifest);

}  // namespace shatter
