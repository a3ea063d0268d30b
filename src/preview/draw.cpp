#include "preview/draw.h"

#include <algorithm>
#include <array>
#include <cstring>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>
#pragma GCC diagnostic pop

namespace shatter {

void paste(Image& image, const Image& part, int x, int y) {
  for (int row = 0; row < part.height; ++row) {
    std::memcpy(image.pixel(x, y + row), part.pixel(0, row), std::size_t{4} * part.width);
  }
}

void draw_text(Image& image, std::string_view text, int x, int y, int scale) {
  struct Corner {
    float x, y, z;
    std::uint32_t color;
  };
  using Stroke = std::array<Corner, 4>;
  constexpr std::size_t most_strokes_a_letter = 16;

  std::string letters(text);
  std::ranges::replace_if(
      letters, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  std::vector<Stroke> strokes(most_strokes_a_letter * letters.size());
  strokes.resize(stb_easy_font_print(0, 0, letters.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof(Stroke))));
  const auto paint = [&](int shift, int grey) {
    const auto place = [&](int origin, float along, int size) {
      return std::clamp(origin + shift + scale * static_cast<int>(along), 0, size);
    };
    for (const Stroke& stroke : strokes) {
      const int left = place(x, stroke[0].x, image.width);
      const int right = place(x, stroke[2].x, image.width);
      const int bottom = place(y, stroke[2].y, image.height);
      for (int row = place(y, stroke[0].y, image.height); row < bottom; ++row) {
        for (int column = left; column < right; ++column)
          std::memset(image.pixel(column, row), grey, 3);
      }
    }
  };
  paint(1, 40);  // A shadow keeps it legible over white.
  paint(0, 235);
}

}  // namespace shatter
