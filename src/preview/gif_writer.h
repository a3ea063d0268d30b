#pragma once

#include <memory>
#include <string>
#include <vector>

#include "preview/palette.h"

struct GifFileType;

namespace shatter {

/// Builds a looping GIF. Each frame after the first stores only what has changed.
class GifWriter {
 public:
  /// One index is kept for pixels that stay as they were.
  static constexpr std::size_t max_colors = 255;

  GifWriter(int width, int height, const std::vector<Palette::Rgb>& colors);

  /// `indices` has one for each pixel. The frame shows for `delay` hundredths of a second.
  void add(std::vector<std::uint8_t> indices, int delay);

  [[nodiscard]] std::string finish() &&;

 private:
  int width_, height_;
  std::unique_ptr<std::string> bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
  std::vector<std::uint8_t> shown_;
};

}  // namespace shatter
