#pragma once

#include <array>
#include <span>
#include <vector>

#include "image/image.h"

namespace shatter {

/// A few colours that stand for all those of some pictures.
class Palette {
 public:
  using Rgb = std::array<std::uint8_t, 3>;

  /// At most `size` colours, which is at most 256, found by splitting the widest group at its mean.
  Palette(std::span<const Image> pictures, std::size_t size);

  [[nodiscard]] const std::vector<Rgb>& colors() const { return colors_; }

  /// The nearest colour to each pixel.
  [[nodiscard]] std::vector<std::uint8_t> indices_of(const Image& picture) const;

 private:
  std::vector<Rgb> colors_;
  std::vector<std::uint8_t> nearest_;  ///< Per cell of the colour cube.
};

}  // namespace shatter
