#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// A file of shaders/viewer, embedded by the build.
std::string_view viewer_file(std::string_view path);

using EmbeddedFolder = std::string_view (*)(std::string_view path);

/// A module and all that it imports, as one script. Each import is a single line that names a file
/// of the same folder or of ../viewer, and no two modules declare the same name.
[[nodiscard]] std::string page_script(EmbeddedFolder folder, std::string_view entry);

}  // namespace shatter
