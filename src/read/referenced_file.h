#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "read/input_files.h"

namespace shatter {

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
