#pragma once

#include <string>

namespace shatter {

/// Whether `name` is `pattern`, or fits it with *, ?, [a-z] and [!a-z] as in a shell.
[[nodiscard]] bool fits_wildcards(const std::string& pattern, const std::string& name);

}  // namespace shatter
