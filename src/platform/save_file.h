#pragma once

#include <string>

namespace shatter {

/// Writes a file of the user's own, whole or not at all, as an editor would: through any link, and
/// with the permissions that it had. Throws an output error if it is marked read-only.
void save_file(const std::string& path, std::string bytes);

}  // namespace shatter
