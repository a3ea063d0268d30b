#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "geometry/vec.h"

namespace shatter {

/// Calls `visit(index, z)` for each cell of a grid whose centre is in a triangle, with `z`
/// interpolated. Cells are numbered row by row. Triangles that share an edge share no cell.
template <typename Visit>
void rasterize(Vec3f a, Vec3f b, Vec3f c, int width, int height, Visit visit) {
  // The first cell whose centre is at or past a coordinate. Not-a-number gives 0.
  const auto cell_from = [](float coordinate, int count) {
    const float held = std::min(std::max(0.0F, coordinate - 0.5F), static_cast<float>(count));
    const int whole = static_cast<int>(held);
    return whole + int{static_cast<float>(whole) < held};
  };
  if (b.y < a.y) std::swap(a, b);
  if (c.y < b.y) std::swap(b, c);
  if (b.y < a.y) std::swap(a, b);
  const int first_row = cell_from(a.y, height);
  const int end_row = cell_from(c.y, height);
  if (first_row >= end_row) return;

  const auto crossing = [](const Vec3f& from, const Vec3f& to, float y) {
    const float t = (y - from.y) / (to.y - from.y);
    return Vec2f{from.x + (to.x - from.x) * t, from.z + (to.z - from.z) * t};
  };
  for (int row = first_row; row < end_row; ++row) {
    const float y = static_cast<float>(row) + 0.5F;
    Vec2f left = crossing(a, c, y);
    Vec2f right = y < b.y ? crossing(a, b, y) : crossing(b, c, y);
    if (right.x < left.x) std::swap(left, right);
    const int begin = cell_from(left.x, width);
    const int end = cell_from(right.x, width);
    if (begin >= end) continue;
    const float slope = (right.y - left.y) / (right.x - left.x);
    float z = left.y + slope * (static_cast<float>(begin) + 0.5F - left.x);
    const std::size_t start = static_cast<std::size_t>(row) * width;
    for (int column = begin; column < end; ++column, z += slope) visit(start + column, z);
  }
}

}  // namespace shatter
