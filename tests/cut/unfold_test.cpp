#include "cut/unfold.h"

#include <gtest/gtest.h>

#include <map>

#include "cut/plane/clip.h"
#include "geometry/measure.h"
#include "geometry/random.h"
#include "support/solids.h"

namespace shatter {
namespace {

void add_loop(std::vector<Vec3>& positions, std::vector<Edge>& edges,
              const std::vector<Vec3>& loop) {
  const Index first = count_of(positions);
  positions.insert(positions.end(), loop.begin(), loop.end());
  for (Index i = 0; i < loop.size(); ++i)
    edges.push_back({first + i, first + (i + 1) % count_of(loop)});
}

TEST(Unfold, AHoleThatPokesOutByAHairLeavesOnlySliversFolded) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const auto hair = [&] { return random.uniform(-1e-7, 1e-7); };
    std::vector<Vec3> positions;
    std::vector<Edge> edges;
    add_loop(positions, edges, {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}});
    add_loop(positions, edges, {{3, 1, 0}, {3, 2, 0}, {4 + hair(), 2, 0}, {4 + hair(), 1, 0}});
    add_loop(positions, edges, {{1, hair(), 0}, {1, 1, 0}, {2, 1, 0}, {2, hair(), 0}});
    const Vec3 normal{0, 0, 1};
    std::vector<Triangle> triangles;
    triangulate(positions, edges, normal, triangles);
    unfold(positions, edges, normal, triangles);

    double area = 0;
    std::map<std::pair<Index, Index>, int> net;
    const auto walk = [&](Index from, Index to) {
      net[std::minmax(from, to)] += from < to ? 1 : -1;
    };
    for (const auto& [a, b, c] : triangles) {
      area += length(double_area_vector(positions[a], positions[b], positions[c])) / 2;
      walk(a, b);
      walk(b, c);
      walk(c, a);
    }
    for (const Edge& edge : edges) walk(edge.to, edge.from);
    EXPECT_NEAR(area, 14, 1e-4) << seed;
    for (const auto& [ends, count] : net) ASSERT_EQ(count, 0) << seed;
  }
}

TEST(Stock, SettlingTrianglesEarlyGivesWhatCuttingWallByWallDoes) {
  for (const Surface& solid : {testing::lumpy_ring(8), testing::sponge(), testing::hollow_cube()}) {
    const Box box = bounds_of(solid.positions);
    for (unsigned seed = 0; seed < 40; ++seed) {
      Random random(seed);
      std::vector<Wall> walls;
      for (Facet facet = 0; facet < 8; facet += 2) {
        // Every other set of walls passes through vertices, and along faces where there are any.
        const Vec3 vertex = solid.positions[(seed * 7 + facet * 13) % solid.positions.size()];
        Vec3 axis;
        axis[(seed + facet) % 3] = facet % 4 == 0 ? 1 : -1;
        walls.push_back({seed % 2 == 0 ? plane_through(random.in_box(box), random.direction())
                                       : plane_through(vertex, axis),
                         facet});
      }
      const Piece at_once = clip(as_piece(solid), walls);
      Surface in_turn = solid;
      for (const Wall& wall : walls) in_turn = clip(in_turn, wall.plane);
      EXPECT_TRUE(is_closed(at_once.surface));
      EXPECT_NEAR(volume_of(at_once.surface), volume_of(in_turn), 1e-9);
      EXPECT_NEAR(area_of(at_once.surface), area_of(in_turn), 1e-9);
    }
  }
}

}  // namespace
}  // namespace shatter
