#include "geometry/shapes.h"

#include <utility>

namespace shatter {

Surface box_surface(const Box& box) {
  Surface surface;
  for (int i = 0; i < 8; ++i) {
    surface.positions.push_back({(i & 1) != 0 ? box.max.x : box.min.x,
                                 (i & 2) != 0 ? box.max.y : box.min.y,
                                 (i & 4) != 0 ? box.max.z : box.min.z});
  }
  constexpr std::array<std::array<Index, 4>, 6> sides{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  for (const auto& [a, b, c, d] : sides) {
    surface.triangles.push_back({a, b, c});
    surface.triangles.push_back({a, c, d});
  }
  return surface;
}

Surface sphere_surface(const Sphere& sphere, int rings) {
  const int segments = 2 * rings;
  Surface surface;
  surface.positions = {sphere.at + Vec3{0, sphere.radius, 0},
                       sphere.at - Vec3{0, sphere.radius, 0}};
  for (int ring = 1; ring < rings; ++ring) {
    const double down = pi * ring / rings;
    for (int segment = 0; segment < segments; ++segment) {
      const double around = pi * segment / rings;
      const Vec3 direction{std::sin(down) * std::sin(around), std::cos(down),
                           std::sin(down) * std::cos(around)};
      surface.positions.push_back(sphere.at + direction * sphere.radius);
    }
  }
  const auto corner = [&](int ring, int segment) {
    if (ring == 0 || ring == rings) return static_cast<Index>(ring / rings);
    return static_cast<Index>(2 + (ring - 1) * segments + segment % segments);
  };
  for (int ring = 0; ring < rings; ++ring) {
    for (int segment = 0; segment < segments; ++segment) {
      const Index a = corner(ring, segment);
      const Index b = corner(ring + 1, segment);
      const Index c = corner(ring + 1, segment + 1);
      const Index d = corner(ring, segment + 1);
      if (b != c) surface.triangles.push_back({a, b, c});
      if (a != d) surface.triangles.push_back({a, c, d});
    }
  }
  return surface;
}

void append(Surface& whole, const Surface& part) {
  const Index first = count_of(whole.positions);
  whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
  for (const auto& [a, b, c] : part.triangles) {
    whole.triangles.push_back({first + a, first + b, first + c});
  }
}

void flip(Surface& surface) {
  for (Triangle& triangle : surface.triangles) std::swap(triangle[1], triangle[2]);
}

}  // namespace shatter
