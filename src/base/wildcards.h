#pragma once

#include <string>

namespace shatter {

/// Whether `name` is `pattern`, or fits it with * and ? as wildcards.
[[nodiscard]] bool fits_wildcards(const std::string& pattern, const std::string& name);

}  // namespace shatter
