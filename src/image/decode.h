#pragma once

#include <optional>
#include <string_view>

#include "image/image.h"

namespace shatter {

inline constexpr int max_image_side = 16'384;

/// Decodes PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM. Nothing if it is damaged or absurdly large.
[[nodiscard]] std::optional<Image> decode_image(std::string_view bytes);

}  // namespace shatter
