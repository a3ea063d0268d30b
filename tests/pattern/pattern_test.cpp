#include <gmock/gmock.h>

#include "cut/plane/clip.h"
#include "patterned.h"
#include "shatter/error.h"

namespace shatter::testing {
namespace {

Surface rounded(Surface surface, double steps) {
  for (Vec3& p : surface.positions) {
    p = Vec3{std::round(p.x * steps), std::round(p.y * steps), std::round(p.z * steps)} / steps;
  }
  return surface;
}

// The cells of a pattern in a cube about the origin, rounded as a modelling program saves them.
std::vector<TemplateCell> saved_cells(const PatternOptions& options, int seed = 1) {
  const Surface cube = box_surface({{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}});
  std::vector<TemplateCell> cells;
  for (const Shard& shard : cut_by(options, cube, seed).shards) {
    cells.push_back({"cell", rounded(shard.piece.surface, 1e6)});
  }
  return cells;
}

PatternOptions template_of(std::vector<TemplateCell> cells) {
  return {.pattern = Pattern::cells, .cells = {"cells.obj", std::move(cells)}};
}

std::vector<PatternOptions> every_pattern(int seed) {
  return {{.shards = 20},
          {.shards = 20, .placement = Placement::surface},
          {.shards = 20, .placement = Placement::vertices},
          {.shards = 20, .placement = Placement::grid},
          {.shards = 20, .placement = Placement::clusters, .relax = 1},
          {.pattern = Pattern::impact, .shards = 20},
          {.pattern = Pattern::grain, .shards = 20, .axis = Vec3{1, 2, 0.5}},
          {.pattern = Pattern::radial, .shards = 30},
          {.pattern = Pattern::brick, .shards = 30},
          {.pattern = Pattern::brick, .jitter = 0.5, .size = Vec3{1, 1, 2}},
          {.pattern = Pattern::slices, .shards = 6},
          {.pattern = Pattern::slices, .jitter = 1, .counts = std::array{3, 2, 3}},
          template_of(saved_cells({.shards = 15}, seed))};
}

std::string refusal_of(const PatternOptions& options) {
  try {
    cut_by(options, box_surface(unit_cube));
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST(Patterns, EachPartitionsConcaveSolidsWholeOrInPart) {
  const int seeds =
      std::getenv("SHATTER_TEST_SEEDS") ? std::atoi(std::getenv("SHATTER_TEST_SEEDS")) : 4;
  for (const Surface& solid : {sponge(), lumpy_ring(6)}) {
    for (int seed = 1; seed <= seeds; ++seed) {
      int number = 0;
      for (PatternOptions& options : every_pattern(seed)) {
        for (const bool partial : {false, true}) {
          SCOPED_TRACE(::testing::Message()
                       << "pattern " << number << ", seed " << seed << ", partial " << partial
                       << ", " << solid.triangles.size() << " triangles");
          const Vec3 at = solid.positions[Random(seed).below(solid.positions.size())];
          if (partial) options.within = Zone{.sphere = Sphere{at, 1.2}};
          const Fracture fracture = cut_by(options, solid, seed);
          EXPECT_GT(fracture.shards.size(), partial ? 0 : 5);
          expect_partition(fracture, 1e-5);
        }
        ++number;
      }
    }
  }
}

TEST(Patterns, ImpactIsFinestAtItsPoint) {
  const Vec3 at{-1, 2, 0.1};
  const Fracture wall =
      cut_by({.pattern = Pattern::impact, .shards = 100, .at = at}, box_surface(garden_wall));
  EXPECT_EQ(wall.shards.size(), 100);
  std::vector<double> near, far;
  for (const Shard& shard : wall.shards) {
    (distance(shard.mass.centre, at) < 0.4 ? near : far).push_back(shard.mass.volume);
  }
  // Width grows with distance, and the median of the far cells is over twice as far away.
  EXPECT_LT(4 * median_of(near), median_of(far));
}

TEST(Patterns, GrainFollowsAPlankHoweverItIsTurned) {
  for (const Quat& turn : {Quat{}, rotation_about(normalized(Vec3{0, 1, 1}), 0.8)}) {
    const Surface plank = transformed(box_surface({{-1, 0, -0.1}, {1, 0.2, 0.1}}), turn);
    std::vector<double> slenderness;
    for (const Shard& shard : cut_by({.pattern = Pattern::grain, .stretch = 8}, plank).shards) {
      const Vec3 extent =
          bounds_of(transformed(shard.piece.surface, inverse(turn)).positions).extent();
      slenderness.push_back(extent.x / std::max(extent.y, extent.z));
    }
    EXPECT_GT(median_of(slenderness), 5);
  }
}

TEST(Patterns, RadialCracksGoStraightThroughAPaneHoweverItIsTurned) {
  for (const Quat& turn : {Quat{}, rotation_about(normalized(Vec3{1, 1, 0}), 0.8)}) {
    const Fracture pane =
        cut_by({.pattern = Pattern::radial}, transformed(box_surface(window_pane), turn));
    EXPECT_GT(pane.shards.size(), 70);
    for (const Bond& bond : pane.bonds)
      EXPECT_NEAR(dot(bond.normal, rotate(turn, {0, 0, 1})), 0, 1e-3);
  }
}

TEST(Patterns, RegularRadialHasACellForEachRayAndRing) {
  const Fracture pane = cut_by(
      {.pattern = Pattern::radial, .jitter = 0, .radius = 0.4, .rays = 8, .rings = 3, .forks = 0},
      box_surface(window_pane));
  ASSERT_EQ(pane.shards.size(), 8 * 4);
  double within_rings = 0;
  for (int i = 0; i < 8 * 3; ++i) within_rings += pane.shards[i].mass.volume;
  EXPECT_NEAR(within_rings, 4 * 0.4 * 0.4 * std::sin(pi / 4) * 0.006, 1e-12);  // An octagon.
}

TEST(Patterns, RadialWithFewRaysStaysConvexAtFullJitter) {
  for (int seed = 0; seed < 30; ++seed) {
    expect_partition(cut_by({.pattern = Pattern::radial,
                             .jitter = 1,
                             .rays = 3 + seed % 3,
                             .rings = seed % 5,
                             .forks = 1},
                            box_surface(window_pane), seed));
  }
}

TEST(Patterns, RunningBondHasHalfBricksAtTheEndsOfEveryOtherCourse) {
  PatternOptions options{.pattern = Pattern::brick, .size = Vec3{0.4, 0.15, 0.2}};
  const Fracture wall = cut_by(options, box_surface(garden_wall));
  const auto count_with = [&](double volume) {
    return std::ranges::count_if(wall.shards, [&](const Shard& brick) {
      return std::abs(brick.mass.volume - volume) < 1e-9;
    });
  };
  EXPECT_EQ(wall.shards.size(), 210);
  EXPECT_EQ(count_with(0.012), 190);
  EXPECT_EQ(count_with(0.006), 20);
  EXPECT_EQ(wall.bonds.size(), 10 * 9 + 10 * 10 + 19 * 20);
  options.bond = BrickBond::stack;
  EXPECT_EQ(cut_by(options, box_surface(garden_wall)).bonds.size(), 20 * 9 + 19 * 10);
}

TEST(Patterns, TooManyBricksAreRefusedBeforeTheyAreLaid) {
  EXPECT_THAT(refusal_of({.pattern = Pattern::brick, .size = Vec3{1e-9, 1e-9, 1e-9}}),
              ::testing::HasSubstr("size larger"));
}

TEST(Patterns, SlicesAreEqualAndLieAcrossTheLongestSide) {
  const Fracture wall = cut_by({.pattern = Pattern::slices, .shards = 8}, box_surface(garden_wall));
  ASSERT_EQ(wall.bonds.size(), 7);
  for (const Shard& slab : wall.shards)
    EXPECT_NEAR(bounds_of(slab.piece.surface.positions).extent().x, 0.5, 1e-9);
}

TEST(Partial, BreaksCloseToTheZoneAndLeavesOneRest) {
  const Sphere corner{{0.5, 1, 0.5}, 0.4};
  for (int seed = 1; seed <= 10; ++seed) {
    const Fracture block =
        cut_by({.shards = 30, .within = Zone{.sphere = corner}}, box_surface(unit_cube), seed);
    const Shard& rest = largest_shard(block);
    EXPECT_NEAR(1 - rest.mass.volume, pi / 6 * std::pow(corner.radius, 3), 0.012);
    EXPECT_NEAR(static_cast<double>(block.shards.size()), 31, 1);
    for (const Shard& chip : block.shards) {
      if (&chip == &rest) continue;
      for (const Vec3& p : chip.piece.surface.positions)
        EXPECT_LT(distance(p, corner.at), 1.15 * corner.radius);
    }
  }
}

TEST(Partial, EveryPatternFollowsABlowAndKeepsToItsRadius) {
  const Impact blow{.at = {-1, 2, 0.1}, .radius = 0.8};
  for (PatternOptions& options : every_pattern(1)) {
    if (options.pattern == Pattern::brick) options.size = Vec3{0.4, 0.15, 0.2};
    const Fracture wall = cut_by(options, box_surface(garden_wall), 1, blow);
    expect_partition(wall, 1e-5);
    EXPECT_GT(wall.shards.size(), 4);
    EXPECT_NEAR(2.4 - largest_shard(wall).mass.volume, pi * 0.8 * 0.8 * 0.2, 0.15);
    for (const Shard& shard : wall.shards) {
      EXPECT_TRUE(&shard == &largest_shard(wall) || distance(shard.mass.centre, blow.at) < 0.9);
    }
  }
}

TEST(Template, IsMovedTurnedAndScaledAndLeavesTheRestWhole) {
  PatternOptions options = template_of({{"long", box_surface({{0, -1, -1}, {3, 1, 1}})},
                                        {"short", box_surface({{-1, -1, -1}, {0, 1, 1}})}});
  options.at = Vec3{0.1, 0.5, 0.5};
  options.scale = 0.1;
  options.turn = 90;
  const Fracture block = cut_by(options, box_surface(unit_cube));
  expect_partition(block);
  ASSERT_EQ(block.shards.size(), 3);
  EXPECT_LT(distance(block.shards[0].mass.centre, {0.1, 0.65, 0.45}), 1e-9);
  EXPECT_NEAR(block.shards[1].mass.volume, 0.1 * 0.2 * 0.1, 1e-9);
}

TEST(Template, CellsThatWereDeletedJoinTheRest) {
  for (const Pattern pattern : {Pattern::voronoi, Pattern::brick, Pattern::radial}) {
    SCOPED_TRACE(static_cast<int>(pattern));
    std::vector<TemplateCell> cells = saved_cells({.pattern = pattern, .shards = 30});
    cells.resize(20);
    double volume = 0;
    for (const TemplateCell& cell : cells) volume += volume_of(cell.surface);
    PatternOptions options = template_of(cells);
    options.scale = 0.5;
    const Fracture block = cut_by(options, box_surface(unit_cube));
    expect_partition(block, 1e-5);
    double kept = 0;
    for (int i = 0; i < 20; ++i) kept += block.shards.at(i).mass.volume;
    EXPECT_NEAR(kept, volume / 8, 1e-5);
  }
}

TEST(Template, RoundedHoneycombIsBondedAllAlongItsRim) {
  // Its rim has faces that lie in one plane but far apart, and five decimals tilt each a little.
  std::vector<TemplateCell> cells;
  for (int i = 0; i < 25; ++i) {
    const int column = i % 5, row = i / 5;
    const Vec3 centre{1.0 * column, (column % 2 + 2 * row) / std::sqrt(3.0), 0};
    Surface cell = box_surface(Box{centre, centre}.padded(1));
    for (int side = 0; side < 6; ++side) {
      const Vec3 normal{std::sin(side * pi / 3), std::cos(side * pi / 3), 0};
      cell = clip(cell, plane_through(centre + normal / std::sqrt(3.0), normal));
    }
    cells.push_back({"cell", rounded(cell, 1e5)});
  }
  PatternOptions options = template_of(cells);
  for (const double scale : {0.1, 0.2, 0.3}) {
    options.scale = scale;
    expect_partition(cut_by(options, box_surface(unit_cube)), 1e-5);
  }
}

TEST(Template, IgnoresASliverThatRoundingTurnedOver) {
  Surface cell = box_surface({{-1, -1, -1}, {1, 1, 1}});
  const auto [a, b, c] = cell.triangles.front();
  const Vec3 middle = (cell.positions[a] + cell.positions[b]) / 2;
  cell.positions.push_back(middle + normalized(cell.positions[c] - middle) * 3e-6);
  cell.triangles.push_back({b, a, count_of(cell.positions) - 1});
  cell.triangles.push_back({a, b, count_of(cell.positions) - 1});
  EXPECT_EQ(refusal_of(template_of({{"cell", cell}})), "");
}

TEST(Template, RefusesConcaveAndOverlappingCellsByName) {
  const TemplateCell first{"first", box_surface({{5, 0, 0}, {6, 1, 1}})};
  EXPECT_THAT(refusal_of(template_of({first, {"holed", sponge()}})),
              ::testing::HasSubstr("\"holed\" is not convex"));
  EXPECT_THAT(refusal_of(template_of({first, {"second", box_surface({{5.99, 0, 0}, {7, 1, 1}})}})),
              ::testing::HasSubstr("\"first\" and \"second\" overlap"));
}

}  // namespace shatter::testing
