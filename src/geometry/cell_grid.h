#pragma once

#include <algorithm>
#include <array>

#include "geometry/box.h"
#include "geometry/surface.h"

namespace shatter {

/// A box divided into equal cells.
struct CellGrid {
  /// A cell, or the corner at its low end.
  using Place = std::array<int, 3>;

  Vec3 origin;
  Vec3 step;  ///< The sides of a cell.
  Place counts{};

  [[nodiscard]] Index cell_count() const {
    return static_cast<Index>(counts[0] * counts[1] * counts[2]);
  }
  [[nodiscard]] Index index(const Place& cell) const {
    return static_cast<Index>((cell[2] * counts[1] + cell[1]) * counts[0] + cell[0]);
  }
  [[nodiscard]] Place place(std::size_t index) const {
    const int i = static_cast<int>(index);
    return {i % counts[0], i / counts[0] % counts[1], i / (counts[0] * counts[1])};
  }
  [[nodiscard]] Index corner_index(const Place& corner) const {
    return static_cast<Index>((corner[2] * (counts[1] + 1) + corner[1]) * (counts[0] + 1) +
                              corner[0]);
  }

  [[nodiscard]] Vec3 corner(const Place& at) const {
    return origin + Vec3{at[0] * step.x, at[1] * step.y, at[2] * step.z};
  }
  [[nodiscard]] Vec3 centre(const Place& cell) const { return corner(cell) + step * 0.5; }

  [[nodiscard]] bool has(const Place& cell) const { return clamped(cell) == cell; }
  [[nodiscard]] Place clamped(Place cell) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      cell[axis] = std::clamp(cell[axis], 0, counts[axis] - 1);
    }
    return cell;
  }

  /// The cell that holds a point, or the nearest.
  [[nodiscard]] Place cell_at(const Vec3& point) const {
    Place cell;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double steps = (point[axis] - origin[axis]) / step[axis];
      cell[axis] = static_cast<int>(std::clamp(steps, 0.0, counts[axis] - 1.0));
    }
    return cell;
  }

  [[nodiscard]] CellGrid padded(int cells) const {
    return {origin - step * cells,
            step,
            {counts[0] + 2 * cells, counts[1] + 2 * cells, counts[2] + 2 * cells}};
  }

  [[nodiscard]] static Place moved(Place at, std::size_t axis, int steps) {
    at[axis] += steps;
    return at;
  }

  /// One of the eight corners of a cell: bit i of `bits` picks the high end of axis i.
  [[nodiscard]] static Place offset(const Place& at, int bits) {
    return {at[0] + (bits & 1), at[1] + (bits >> 1 & 1), at[2] + (bits >> 2 & 1)};
  }
};

/// Cells of about `size`, stretched a little to fill `box` exactly.
inline CellGrid fitted_grid(const Box& box, double size) {
  CellGrid grid{box.min};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    grid.counts[axis] = std::max(1, static_cast<int>(std::lround(box.extent()[axis] / size)));
    grid.step[axis] = box.extent()[axis] / grid.counts[axis];
  }
  return grid;
}

}  // namespace shatter
