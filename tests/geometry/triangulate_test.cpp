#include "geometry/polygon/triangulate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "geometry/random.h"
#include "geometry/rotation.h"

namespace shatter {
namespace {

struct Outline {
  std::vector<Vec3> positions;
  std::vector<Edge> edges;

  void add_loop(const std::vector<Vec2>& points) {
    const Index first = count_of(positions);
    for (Index i = 0; i < points.size(); ++i) {
      positions.push_back({points[i].x, points[i].y, 0});
      edges.push_back({first + i, first + (i + 1) % count_of(points)});
    }
  }
};

/// Triangulates, checks that the boundary is kept, and returns the unsigned area.
double covered_area(const Outline& outline, const Vec3& normal = {0, 0, 1}) {
  Surface surface{outline.positions, {}};
  triangulate(outline.positions, outline.edges, normal, surface.triangles);
  std::map<std::pair<Index, Index>, int> balance;
  const auto walk = [&](Index a, Index b, int sign) {
    if (a != b) balance[std::minmax(a, b)] += a < b ? sign : -sign;
  };
  for (const Edge& edge : outline.edges) walk(edge.from, edge.to, -1);
  double area = 0;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const Triangle& corners = surface.triangles[t];
    for (int k = 0; k < 3; ++k) walk(corners[k], corners[(k + 1) % 3], 1);
    area += length(surface.area_vector(t));
  }
  for (const auto& [edge, count] : balance) EXPECT_EQ(count, 0);
  return area;
}

/// The outline of random squares of a grid: full of holes, pinches and collinear runs.
std::pair<Outline, int> random_squares(Random& random, Index side) {
  Outline outline;
  for (Index i = 0; i < (side + 1) * (side + 1); ++i) {
    const Index row = i / (side + 1);
    outline.positions.push_back({double(i % (side + 1)), double(row), 0});
  }
  std::map<std::pair<Index, Index>, bool> edges;
  const double share = random.uniform(0.4, 0.9);
  int squares = 0;
  for (Index i = 0; i < side * side; ++i) {
    if (random.uniform() > share) continue;
    ++squares;
    const Index first = i + i / side;
    const std::array<Index, 4> loop{first, first + 1, first + side + 2, first + side + 1};
    for (int k = 0; k < 4; ++k) {
      if (edges.erase({loop[(k + 1) % 4], loop[k]}) == 0) edges[{loop[k], loop[(k + 1) % 4]}];
    }
  }
  for (const auto& [edge, unused] : edges) outline.edges.push_back({edge.first, edge.second});
  return {outline, squares};
}

}  // namespace

TEST(Triangulate, FillsAnIslandInsideAHole) {
  Outline outline;
  outline.add_loop({{0, 0}, {5, 0}, {5, 5}, {0, 5}});
  outline.add_loop({{1, 1}, {1, 4}, {4, 4}, {4, 1}});
  outline.add_loop({{2, 2}, {3, 2}, {3, 3}, {2, 3}});
  EXPECT_DOUBLE_EQ(covered_area(outline), 25 - 9 + 1);
}

TEST(Triangulate, MakesNoFlatTriangleAlongACollinearRun) {
  const std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {0, 1, 0}};
  Surface surface{points, {}};
  triangulate_loop(points, std::vector<Index>{0, 1, 2, 3, 4}, surface.triangles);
  ASSERT_EQ(surface.triangles.size(), 3U);
  for (int t = 0; t < 3; ++t) EXPECT_DOUBLE_EQ(surface.area_vector(t).z, 0.5);
}

TEST(Triangulate, LeavesACorridorOfNoWidthEmpty) {
  Outline outline;
  outline.add_loop({{0, 0},
                    {1, 0},
                    {1, 1},
                    {3, 1},
                    {3, 3},
                    {4, 3},
                    {4, 4},
                    {3, 4},
                    {3, 3},
                    {3, 1},
                    {1, 1},
                    {0, 1}});
  EXPECT_DOUBLE_EQ(covered_area(outline), 2);
}

TEST(Triangulate, FindsAHoleThatLiesAlongTheOutlineToWithinRounding) {
  Outline outline;
  outline.add_loop({{0, 1e-15}, {1, 1e-15}, {2, 1}, {2, 3}, {0, 3}});
  outline.add_loop({{0, 0}, {0, 1}, {1, 1}, {1, 0}});
  EXPECT_NEAR(covered_area(outline), 4.5, 1e-12);
}

TEST(Triangulate, BentLoopWithNoAreaGetsTrianglesWithNone) {
  Surface surface{{{0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, 0, 1}}, {}};
  triangulate_loop(surface.positions, std::vector<Index>{1, 2, 3, 0}, surface.triangles);
  ASSERT_EQ(surface.triangles.size(), 2U);
  for (int t = 0; t < 2; ++t) EXPECT_EQ(length(surface.area_vector(t)), 0);
}

TEST(Triangulate, CoversRandomGridShapesOnceInAnyOrientation) {
  for (int seed = 0; seed < 400; ++seed) {
    Random random(seed);
    auto [outline, squares] = random_squares(random, 3 + seed % 14);
    const Quat turn = seed % 2 == 0 ? Quat{} : rotation_about(random.direction(), seed);
    for (Vec3& point : outline.positions) point = rotate(turn, point);
    ASSERT_NEAR(covered_area(outline, rotate(turn, {0, 0, 1})), squares, 1e-8) << "seed " << seed;
  }
}

TEST(Triangulate, CoversALargeJaggedRingOnce) {
  Random random(1);
  Outline outline;
  for (const double radius : {2.0, -1.0}) {
    std::vector<Vec2> loop;
    for (int i = 0; i < 5000; ++i) {
      const double angle = std::copysign(2 * pi * i / 5000, radius);
      loop.push_back(Vec2{std::cos(angle), std::sin(angle)} * (radius + random.uniform(0, 0.01)));
    }
    outline.add_loop(loop);
  }
  EXPECT_NEAR(covered_area(outline), enclosed_area_vector(outline.positions, outline.edges).z,
              1e-9);
}

TEST(Triangulate, KeepsTheBoundaryOfLoopsThatCross) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Outline outline;
    for (int loops = 0; loops <= seed % 3; ++loops) {
      std::vector<Vec2> loop(3 + random.below(60));
      for (Vec2& point : loop) point = {double(random.below(8)), double(random.below(8))};
      outline.add_loop(loop);
    }
    EXPECT_GE(covered_area(outline) + 1e-9,
              std::abs(enclosed_area_vector(outline.positions, outline.edges).z));
  }
}

}  // namespace shatter
