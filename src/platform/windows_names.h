// Windows' rules for names and command lines. They are plain text, and so are tested on any system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// Why Windows cannot make a file or folder at `path`, or nothing if it can.
[[nodiscard]] std::string fault_in_windows_path(std::string_view path);

/// The paths that match a pattern with slashes, sorted. As in a shell, * and ? match within one
/// name and pass over names that begin with a dot. The case of ASCII letters does not count.
[[nodiscard]] std::vector<std::string> matching_paths(std::string_view pattern);

/// `argument` as a word of a command line, from which a program reads it back unchanged.
[[nodiscard]] std::string quoted_argument(std::string_view argument);

}  // namespace shatter
