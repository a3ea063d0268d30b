#pragma once

#include <array>
#include <vector>

#include "geometry/surface.h"

namespace shatter {

/// Four nodes, ordered so that the first three run counter-clockwise seen from the fourth.
using Tetrahedron = std::array<Index, 4>;

/// A volume as elements that meet face to face.
struct Tetrahedra {
  std::vector<Vec3> nodes;
  std::vector<Tetrahedron> elements;

  [[nodiscard]] std::array<Vec3, 4> corners(std::size_t element) const {
    const auto& [a, b, c, d] = elements[element];
    return {nodes[a], nodes[b], nodes[c], nodes[d]};
  }

  [[nodiscard]] Vec3 centroid(std::size_t element) const {
    const auto [a, b, c, d] = corners(element);
    return (a + b + c + d) * 0.25;
  }

  /// Negative if the nodes are in the wrong order.
  [[nodiscard]] double volume(std::size_t element) const {
    const auto [a, b, c, d] = corners(element);
    return dot(double_area_vector(a, b, c), d - a) / 6;
  }

  /// The face opposite one corner, facing out of the element.
  [[nodiscard]] Triangle face(std::size_t element, std::size_t corner) const {
    const auto& [a, b, c, d] = elements[element];
    return std::array<Triangle, 4>{{{b, c, d}, {a, d, c}, {a, b, d}, {a, c, b}}}[corner];
  }
};

}  // namespace shatter
