#pragma once

#include <numeric>

#include "geometry/polygon/triangulate.h"
#include "geometry/rotation.h"
#include "geometry/shapes.h"
#include "stress/options.h"

namespace shatter::testing {

/// A counter-clockwise outline, drawn out along z.
inline Surface prism(const std::vector<Vec2>& outline, double depth) {
  Surface surface;
  const Index count = count_of(outline);
  for (const double z : {depth / 2, -depth / 2}) {
    for (const Vec2& point : outline) surface.positions.push_back({point.x, point.y, z});
  }
  std::vector<Index> loop(count);
  std::iota(loop.begin(), loop.end(), Index{0});
  triangulate_loop(surface.positions, loop, surface.triangles);
  for (const auto& [a, b, c] : std::vector(surface.triangles)) {
    surface.triangles.push_back({a + count, c + count, b + count});
  }
  for (Index a = 0; a < count; ++a) {
    const Index b = (a + 1) % count;
    surface.triangles.push_back({a, a + count, b + count});
    surface.triangles.push_back({a, b + count, b});
  }
  return surface;
}

/// From x = -1 to 1, and 0.2 m square.
inline Surface plain_bar() { return box_surface({{-1, 0, -0.1}, {1, 0.2, 0.1}}); }

/// The same, cut down to `height` from x = 0.2 to 0.3.
inline Surface notched_bar(double height = 0.12) {
  return prism(
      {{-1, 0}, {1, 0}, {1, 0.2}, {0.3, 0.2}, {0.3, height}, {0.2, height}, {0.2, 0.2}, {-1, 0.2}},
      0.2);
}

/// Holds a bar at x = -1 and loads it at x = 1. `frame` swaps or mirrors the axes.
inline StressOptions end_load(const Vec3& force, double element_size,
                              const Mat3& frame = diagonal_matrix({1, 1, 1})) {
  const auto slab = [&](double from, double to) {
    return Zone{bounds_of(std::array{frame * Vec3{from, -1, -1}, frame * Vec3{to, 1, 1}})};
  };
  return {.element_size = element_size,
          .fixed = {slab(-1.1, -0.999)},
          .loads = {{.zone = slab(0.999, 1.1), .force = frame * force}}};
}

inline Surface in_frame(Surface surface, const Mat3& frame) {
  for (Vec3& position : surface.positions) position = frame * position;
  if (determinant(frame) < 0) flip(surface);
  return surface;
}

/// As modelled, mirrored, along y, and along -z.
inline const std::array<Mat3, 4> bar_frames{{diagonal_matrix({1, 1, 1}),
                                             diagonal_matrix({-1, 1, 1}),
                                             {{Vec3{0, 0, 1}, Vec3{1, 0, 0}, Vec3{0, 1, 0}}},
                                             {{Vec3{0, -1, 0}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}}}}};

}  // namespace shatter::testing
