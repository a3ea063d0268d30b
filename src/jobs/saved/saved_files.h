#pragma once

#include <string>
#include <vector>

#include "base/value.h"

namespace shatter {

/// What is wrong with the manifest at `path` and the files that it lists. Each fault begins with a
/// file's path.
[[nodiscard]] std::vector<std::string> faults_in(const Value& manifest, const std::string& path);

/// The same, for a manifest that is still to be read. Throws an input error if it cannot be.
[[nodiscard]] std::vector<std::string> faults_at(const std::string& path);

}  // namespace shatter
