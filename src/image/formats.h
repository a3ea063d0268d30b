#pragma once

#include <string_view>

namespace shatter {

struct ImageFormat {
  std::string_view extension = "bin";
  std::string_view mime_type;  ///< Empty if no glTF file can hold it.
  bool needs_player = false;   ///< decode_image() cannot read it, so it can only be passed on.
};

/// Told from a file's first bytes.
[[nodiscard]] ImageFormat image_format(std::string_view bytes);

}  // namespace shatter
