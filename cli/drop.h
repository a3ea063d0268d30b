#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace shatter::cli {

/// Whether the arguments are only whole paths, which is how Windows passes the files that
/// are dropped on a program. Never so on another system.
[[nodiscard]] bool is_drop(const std::vector<std::string>& arguments);

/// Bakes each file into a folder beside it, and opens its preview. Returns the exit code.
[[nodiscard]] int bake_dropped(const std::vector<std::string>& paths,
                               const std::vector<Command>& commands);

}  // namespace shatter::cli
