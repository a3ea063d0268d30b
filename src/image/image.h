#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shatter {

struct ImageSize {
  int width = 0, height = 0;
};

/// Four bytes a pixel, top row first.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;

  Image() = default;

  /// Opaque black.
  Image(int columns, int rows);

  [[nodiscard]] std::uint8_t* pixel(int x, int y) { return &rgba[offset(x, y)]; }
  [[nodiscard]] const std::uint8_t* pixel(int x, int y) const { return &rgba[offset(x, y)]; }

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return 4 * (static_cast<std::size_t>(y) * width + x);
  }
};

/// What a PNG stores for each pixel. The values are the format's filter types.
enum class PngFilter { bytes = 0, difference_from_left = 1 };

/// An 8-bit RGBA PNG with no colour chunks.
[[nodiscard]] std::string to_png(const Image& image,
                                 PngFilter filter = PngFilter::difference_from_left);

}  // namespace shatter
