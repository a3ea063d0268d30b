#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vec.h"

namespace shatter {

/// The place, in a list of texels with the top row first, of the one under `uv`. The image repeats,
/// and V runs up it.
[[nodiscard]] std::size_t texel_under(Vec2 uv, int width, int height);

/// A repeating grey image that says where points should fall, from 0 for black to 1 for white.
class WeightMap {
 public:
  WeightMap() = default;
  WeightMap(int width, int height, std::vector<std::uint8_t> top_row_first);

  [[nodiscard]] bool empty() const { return levels_.empty(); }
  [[nodiscard]] double at(Vec2 uv) const;

  /// At least the greatest weight in a box of UVs, and nearer to it the smaller the box is.
  [[nodiscard]] double most_in(Vec2 low, Vec2 high) const;

 private:
  struct Level {
    int width = 0, height = 0;
    std::vector<std::uint8_t> values;
  };

  std::vector<Level> levels_;  ///< The image, then the greatest of each 2 by 2 of the one before.
};

}  // namespace shatter
