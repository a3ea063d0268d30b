#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/vec.h"

namespace shatter {

using Index = std::uint32_t;
inline constexpr Index no_index = 0xffffffff;

template <typename Container>
constexpr Index count_of(const Container& items) {
  return static_cast<Index>(items.size());
}

/// Counter-clockwise seen from outside.
using Triangle = std::array<Index, 3>;

/// Bare triangles. A surface is "closed" when each edge is walked equally often in both directions;
/// it need not be manifold.
struct Surface {
  std::vector<Vec3> positions;
  std::vector<Triangle> triangles;

  [[nodiscard, gnu::always_inline]] std::array<Vec3, 3> corners(std::size_t triangle) const {
    const auto& [a, b, c] = triangles[triangle];
    return {positions[a], positions[b], positions[c]};
  }

  /// The triangle's area, along its normal.
  [[nodiscard]] Vec3 area_vector(std::size_t triangle) const {
    const auto& [a, b, c] = triangles[triangle];
    return double_area_vector(positions[a], positions[b], positions[c]) * 0.5;
  }
};

}  // namespace shatter
