#pragma once

#include <cstdint>

#include "geometry/random.h"

/// Noise that repeats with a period of 1 in both directions.
namespace shatter {

/// Smooth noise from -1 to 1, with `columns` by `rows` bumps in a tile.
[[nodiscard]] double tiling_noise(Vec2 at, int columns, int rows, std::uint64_t seed);

/// The sum of `octaves` of that, each twice as fine and 0.6 times as strong. From -1 to 1.
[[nodiscard]] double tiling_fractal(Vec2 at, int columns, int rows, int octaves,
                                    std::uint64_t seed);

/// A point's place among random Voronoi cells. Lengths are in cell widths.
struct CellPlace {
  std::uint64_t bits = 0;  ///< Random, and the same throughout a cell.
  Vec2 offset;             ///< From the cell's site.
  double inset = 0;        ///< About how far it is from the cell's border.

  /// One of the cell's own numbers from 0 to 1, for `which` up to 7.
  [[nodiscard]] double trait(int which) const {
    return static_cast<double>(bits >> (8 * which) & 0xffU) / 255;
  }
};

/// Among `side` by `side` cells in a tile.
[[nodiscard]] CellPlace tiling_cells(Vec2 at, int side, std::uint64_t seed);

}  // namespace shatter
