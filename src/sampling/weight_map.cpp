#include "sampling/weight_map.h"

#include <algorithm>
#include <bit>

namespace shatter {
namespace {

int wrapped_texel(double coordinate, int size) {
  return std::min(static_cast<int>((coordinate - std::floor(coordinate)) * size), size - 1);
}

struct TexelRange {
  int first = 0, last = 0;
};

/// The texels from `low` to `high`: two ranges if they run over the image's edge. One that they
/// merely touch is left out.
std::vector<TexelRange> texel_ranges(double low, double high, int size) {
  if (high - low >= 1) return {{0, size - 1}};
  const double inset = (high - low) * 1e-7;
  low += inset;
  high -= inset;
  const int first = wrapped_texel(low, size);
  const int last = wrapped_texel(high, size);
  if (std::floor(low) == std::floor(high)) return {{first, last}};
  return {{first, size - 1}, {0, last}};
}

}  // namespace

std::size_t texel_under(Vec2 uv, int width, int height) {
  return static_cast<std::size_t>(wrapped_texel(1 - uv.y, height)) * width +
         wrapped_texel(uv.x, width);
}

WeightMap::WeightMap(int width, int height, std::vector<std::uint8_t> top_row_first) {
  levels_.push_back({width, height, std::move(top_row_first)});
  while (levels_.back().values.size() > 1) {
    const Level& fine = levels_.back();
    Level coarse{(fine.width + 1) / 2, (fine.height + 1) / 2, {}};
    coarse.values.resize(static_cast<std::size_t>(coarse.width) * coarse.height);
    for (int y = 0; y < fine.height; ++y) {
      for (int x = 0; x < fine.width; ++x) {
        std::uint8_t& most = coarse.values[y / 2 * coarse.width + x / 2];
        most = std::max(most, fine.values[y * fine.width + x]);
      }
    }
    levels_.push_back(std::move(coarse));
  }
}

double WeightMap::at(Vec2 uv) const {
  const Level& image = levels_.front();
  return image.values[texel_under(uv, image.width, image.height)] / 255.0;
}

double WeightMap::most_in(Vec2 low, Vec2 high) const {
  std::uint8_t most = 0;
  for (const TexelRange& rows : texel_ranges(1 - high.y, 1 - low.y, levels_.front().height)) {
    for (const TexelRange& columns : texel_ranges(low.x, high.x, levels_.front().width)) {
      // The level at which the box is at most five values wide.
      const int span = std::max(rows.last - rows.first, columns.last - columns.first);
      const auto shift = std::bit_width(static_cast<unsigned>(span) / 4);
      const Level& level = levels_[shift];
      for (int y = rows.first >> shift; y <= rows.last >> shift; ++y) {
        for (int x = columns.first >> shift; x <= columns.last >> shift; ++x) {
          most = std::max(most, level.values[y * level.width + x]);
        }
      }
    }
  }
  return most / 255.0;
}

}  // namespace shatter
