#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "read/input_files.h"

namespace shatter {

inline constexpr int max_image_side = 16'384;

struct DecodedImage {
  int width = 0, height = 0;
  std::vector<std::uint8_t> rgba;  ///< Four bytes a pixel, top row first.
};

/// Decodes PNG, JPEG, TGA, BMP, GIF, PSD or PNM. Nothing if it is damaged or absurdly large.
[[nodiscard]] std::optional<DecodedImage> decode_image(std::string_view bytes);

/// Throws an input error where decode_image gives nothing.
[[nodiscard]] DecodedImage read_image(InputFiles& files, const std::string& path);

}  // namespace shatter
