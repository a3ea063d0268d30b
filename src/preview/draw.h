#pragma once

#include <string_view>

#include "image/image.h"

namespace shatter {

/// Copies `part` so that its top left corner is at (x, y). It must fit.
void paste(Image& image, const Image& part, int x, int y);

/// Writes ASCII in white, about 12 pixels a line times `scale`, with its top left corner at (x, y).
void draw_text(Image& image, std::string_view text, int x, int y, int scale = 1);

}  // namespace shatter
