#include "support/cubes.h"

#include <set>

#include "geometry/compact.h"

namespace shatter::testing {

Surface cubes_surface(int side, const std::function<bool(int, int, int)>& filled) {
  using Cell = std::array<int, 3>;
  Surface surface;
  std::set<Cell> cubes;
  for (int x = 0; x <= side; ++x) {
    for (int y = 0; y <= side; ++y) {
      for (int z = 0; z <= side; ++z) {
        surface.positions.push_back({1.0 * x, 1.0 * y, 1.0 * z});
        if (x < side && y < side && z < side && filled(x, y, z)) cubes.insert({x, y, z});
      }
    }
  }
  const std::array<int, 3> stride{(side + 1) * (side + 1), side + 1, 1};
  for (const Cell& cube : cubes) {
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2;
      const int upper = face % 2;
      Cell beyond = cube;
      beyond[axis] += 2 * upper - 1;
      if (cubes.contains(beyond)) continue;
      const Index first =
          cube[0] * stride[0] + cube[1] * stride[1] + cube[2] + upper * stride[axis];
      const Index u = stride[(axis + 2 - upper) % 3];
      const Index v = stride[(axis + 1 + upper) % 3];
      surface.triangles.push_back({first, first + u, first + u + v});
      surface.triangles.push_back({first, first + u + v, first + v});
    }
  }
  drop_unused_positions(surface);
  return surface;
}

Surface sponge_surface() {
  return cubes_surface(3, [](int x, int y, int z) { return x % 2 + y % 2 + z % 2 < 2; });
}

}  // namespace shatter::testing
