#pragma once

#include <string>
#include <vector>

namespace shatter {

/// The way to `path` from `folder`, with slashes. It is the whole path if there is none.
[[nodiscard]] std::string path_from(const std::string& folder, const std::string& path);

/// The folders from `folder` up that do not exist yet, deepest first.
[[nodiscard]] std::vector<std::string> missing_folders(std::string folder);

/// `path` if it exists, or else the nearest folder above it that does.
[[nodiscard]] std::string nearest_existing(const std::string& path);

/// The paths that a word of the command line stands for, with slashes. On Windows, whose shells
/// leave wildcards to the program, it may be a pattern. Throws an input error if none matches.
[[nodiscard]] std::vector<std::string> paths_of_operand(const std::string& operand);

}  // namespace shatter
