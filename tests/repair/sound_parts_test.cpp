#include <gmock/gmock.h>

#include <algorithm>

#include "cut/plane/clip.h"
#include "geometry/measure.h"
#include "geometry/random.h"
#include "geometry/shapes.h"
#include "repair/repair.h"
#include "support/solids.h"

namespace shatter::testing {
namespace {

constexpr Box cube_bounds{{0, 0, 0}, {1, 1, 1}};

/// The Voronoi cells of random sites in the unit cube. As in a file of floats, the corners that
/// neighbours share are equal, while each cell splits its walls in its own way.
Surface cells_of_cube(std::size_t count, Random random) {
  std::vector<Vec3> sites(count);
  for (Vec3& site : sites) site = random.in_box(cube_bounds);
  Surface cells;
  for (const Vec3& site : sites) {
    std::vector<Wall> walls;
    for (const Vec3& other : sites) {
      if (other == site) continue;
      walls.push_back({plane_through((site + other) / 2, normalized(other - site))});
    }
    append(cells, clip(as_piece(box_surface(cube_bounds)), walls).surface);
  }
  for (Vec3& position : cells.positions) position = to_double(to_float(position));
  return cells;
}

void expect_same_shape(const Surface& surface, double volume, double area) {
  RepairReport report;
  const Surface solid = repair({surface}, {}, report).mesh.surface;
  EXPECT_TRUE(is_closed(solid));
  EXPECT_NEAR(volume_of(solid), volume, 1e-6);
  EXPECT_NEAR(area_of(solid), area, 1e-4);
  for (const RepairAction& action : report) {
    EXPECT_FALSE(action.changes_shape()) << describe(action);
  }
}

TEST(SoundParts, TheCellsOfACubeFuseIntoThatCube) {
  for (const std::size_t count : {4, 12, 40}) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      SCOPED_TRACE(::testing::Message() << count << " cells, seed " << seed);
      expect_same_shape(cells_of_cube(count, Random(seed)), 1, 6);
    }
  }
}

TEST(SoundParts, AnUnmatchedWallAmongMatchedOnesIsNoSheet) {
  // Eight boxes around a shaft. One has a vertex in the middle of a wall that it shares.
  Surface ring;
  for (const double x : {0, 1, 2}) {
    for (const double z : {0, 1, 2}) {
      if (x != 1 || z != 1) append(ring, box_surface({{x, 0, z}, {x + 1, 1, z + 1}}));
    }
  }
  for (Index t = 0; t < 12; ++t) {
    if (ring.area_vector(t).x <= 0) continue;
    const auto [a, b, c] = ring.triangles[t];
    const Index middle = count_of(ring.positions);
    ring.positions.push_back((ring.positions[a] + ring.positions[b] + ring.positions[c]) / 3);
    ring.triangles[t] = {a, b, middle};
    ring.triangles.insert(ring.triangles.end(), {{b, c, middle}, {c, a, middle}});
  }
  expect_same_shape(ring, 8, 32);
}

}  // namespace
}  // namespace shatter::testing
