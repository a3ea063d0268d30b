#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "read/input_files.h"

namespace shatter {

/// "vase.obj" for "models/vase.obj".
[[nodiscard]] std::string base_name(std::string_view path);

/// "vase" for "models/vase.obj".
[[nodiscard]] std::string stem_of(std::string_view path);

/// "obj" for "models/vase.OBJ".
[[nodiscard]] std::string extension_of(std::string_view path);

/// The path of a file that `referrer` names as `reference`, which is relative to the folder of
/// `referrer` unless it is absolute. Backslashes count as slashes.
[[nodiscard]] std::string path_beside(std::string_view referrer, std::string_view reference);

/// A file that a model refers to.
struct ReferencedFile {
  std::string path;
  std::string bytes;
};

/// Finds a model's material library, buffer or texture, though the model may have been saved on
/// another computer: as named, then by ever shorter ends of its path, in any letter case.
[[nodiscard]] std::optional<ReferencedFile> read_referenced(InputFiles& files,
                                                            std::string_view referrer,
                                                            std::string_view reference);

}  // namespace shatter
