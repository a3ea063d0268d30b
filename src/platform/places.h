#pragma once

#include <string>

namespace shatter {

/// The way to `path` from `folder`, with slashes. It is `path` itself if there is none.
[[nodiscard]] std::string path_from(const std::string& folder, const std::string& path);

/// `path` if it exists, or else the nearest folder above it that does.
[[nodiscard]] std::string nearest_existing(const std::string& path);

}  // namespace shatter
