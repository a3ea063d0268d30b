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

/// Two edges of length 2 that cross at right angles, `height` apart. Its volume is 2/3 of that.
Surface wedge(double height, const Vec3& at = {}) {
  Surface surface{{{-1, 0, 0}, {1, 0, 0}, {0, height, -1}, {0, height, 1}},
                  {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  for (Vec3& position : surface.positions) position += at;
  return surface;
}

TEST(SoundParts, AFlattishTetrahedronPassesUntouched) {
  for (const double height : {0.3, 0.03, 0.003}) {
    Surface several = wedge(height);
    append(several, wedge(height, {0, 100, 0}));
    RepairReport report;
    const Surface solid = repair({several}, {}, report).mesh.surface;
    EXPECT_THAT(report, ::testing::IsEmpty()) << height;
    EXPECT_EQ(solid.triangles, several.triangles);
    EXPECT_NEAR(volume_of(solid), 2 * height * 2 / 3, 1e-12);
  }
}

TEST(SoundParts, FlattishTetrahedraThatShareAnEdgeStaySolid) {
  Surface pair = wedge(0.3);
  // Half a turn about the edge from corner 1 to corner 3.
  const Vec3 pivot = pair.positions[1], axis = normalized(pair.positions[3] - pivot);
  for (const Index corner : {0, 2}) {
    const Vec3 arm = pair.positions[corner] - pivot;
    pair.positions.push_back(pivot + axis * (2 * dot(arm, axis)) - arm);
  }
  pair.triangles.insert(pair.triangles.end(), {{4, 5, 1}, {4, 1, 3}, {4, 3, 5}, {1, 5, 3}});
  expect_same_shape(pair, 0.4, 2 * area_of(wedge(0.3)));
}

TEST(SoundParts, ATwistedSheetWhoseBackHasOtherDiagonalsIsStillASheet) {
  constexpr Index quads = 10;
  Surface ribbon;
  for (Index i = 0; i <= quads; ++i) {
    const double along = i, twist = 0.1 * along;
    for (const double side : {-0.5, 0.5}) {
      ribbon.positions.push_back({along, side * std::cos(twist), side * std::sin(twist)});
    }
  }
  for (Index a = 0; a < 2 * quads; a += 2) {
    const Index b = a + 2, c = a + 3, d = a + 1;
    ribbon.triangles.insert(ribbon.triangles.end(), {{a, b, c}, {a, c, d}, {d, c, b}, {d, b, a}});
  }
  RepairReport report;
  EXPECT_NEAR(volume_of(repair({ribbon}, {.thickness = 0.1}, report).mesh.surface), 1, 0.02);
}

}  // namespace
}  // namespace shatter::testing
