#include "support/solids.h"

#include <map>

#include "geometry/shapes.h"

namespace shatter::testing {

Surface blocks(int side, const std::function<bool(int, int, int)>& filled) {
  const Box grid{{}, Vec3{1, 1, 1} * side};
  const auto filled_at = [&](const Vec3& p) {
    return grid.contains(p) && filled(int(p.x), int(p.y), int(p.z));
  };
  Surface surface;
  std::map<std::array<double, 3>, Index> known;
  const auto position = [&](const Vec3& p) {
    const auto [entry, is_new] = known.try_emplace({p.x, p.y, p.z}, count_of(known));
    if (is_new) surface.positions.push_back(p);
    return entry->second;
  };
  for (int i = 0; i < side * side * side; ++i) {
    const std::array cell{i % side, i / side % side, i / side / side};
    const Vec3 low{double(cell[0]), double(cell[1]), double(cell[2])};
    const Box box{low, low + Vec3{1, 1, 1}};
    if (!filled_at(box.centre())) continue;
    const Surface cube = box_surface(box);
    for (std::size_t t = 0; t < cube.triangles.size(); ++t) {
      if (filled_at(box.centre() + normalized(cube.area_vector(t)))) continue;
      const auto [a, b, c] = cube.corners(t);
      surface.triangles.push_back({position(a), position(b), position(c)});
    }
  }
  return surface;
}

Surface sponge() {
  return blocks(3, [](int x, int y, int z) { return x % 2 + y % 2 + z % 2 < 2; });
}

Surface hollow_cube() {
  return blocks(3, [](int x, int y, int z) { return x != 1 || y != 1 || z != 1; });
}

Surface lumpy_ring(int detail) {
  const int around = 4 * detail;
  Surface surface;
  const auto at = [&](int i, int j) {
    return static_cast<Index>(i % around * detail + j % detail);
  };
  for (int i = 0; i < around; ++i) {
    for (int j = 0; j < detail; ++j) {
      const double u = 2 * pi * i / around;
      const double v = 2 * pi * j / detail;
      const double tube = 0.35 + 0.12 * std::sin(5 * u) * std::cos(3 * v);
      const double radius = 1 + tube * std::cos(v);
      surface.positions.push_back({radius * std::cos(u), tube * std::sin(v), radius * std::sin(u)});
      surface.triangles.push_back({at(i, j), at(i, j + 1), at(i + 1, j + 1)});
      surface.triangles.push_back({at(i, j), at(i + 1, j + 1), at(i + 1, j)});
    }
  }
  return surface;
}

Surface transformed(Surface surface, const Quat& turn, double scale) {
  for (Vec3& position : surface.positions) position = rotate(turn, position) * scale;
  return surface;
}

}  // namespace shatter::testing
