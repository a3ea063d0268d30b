#pragma once

#include <string>

#include "image/decode.h"
#include "read/input_files.h"

namespace shatter {

/// Throws an input error where decode_image gives nothing.
[[nodiscard]] Image read_image(InputFiles& files, const std::string& path);

}  // namespace shatter
