#include "pattern/cells/solid_sampler.h"
#include "pattern/cells/voronoi.h"
#include "patterned.h"

namespace shatter::testing {
namespace {

// The definition of a Voronoi cell: no corner of a shard is nearer to another site than to its own.
Fracture expect_voronoi(const Surface& surface, const std::vector<Vec3>& sites) {
  const Box bounds = bounds_of(surface.positions);
  Fracture fracture = cut_once({surface}, voronoi_regions(sites, bounds));
  expect_partition(fracture, 1e-6);
  const auto nearest = [&](const Vec3& to) {
    return *std::ranges::min_element(sites, {},
                                     [&](const Vec3& site) { return length_squared(site - to); });
  };
  double worst = 0;
  for (const Shard& shard : fracture.shards) {
    const Vec3 own = nearest(shard.mass.centre);
    for (const Vec3& corner : shard.piece.surface.positions) {
      worst = std::max(worst, distance(corner, own) - distance(corner, nearest(corner)));
    }
  }
  EXPECT_LT(worst, 1e-5 * bounds.size());  // The cutter snaps faces that nearly lie in a wall.
  return fracture;
}

std::vector<Vec3> scattered(int count, const Box& box, int seed = 1) {
  Random random(seed);
  std::vector<Vec3> sites(count);
  for (Vec3& site : sites) site = random.in_box(box);
  return sites;
}

std::vector<Vec3> lattice(int side, double size) {
  std::vector<Vec3> sites;
  for (int i = 0; i < side * side * side; ++i) {
    const int x = i % side, y = i / side % side, z = i / side / side;
    sites.push_back(Vec3{x + 0.5, y + 0.5, z + 0.5} * (size / side));
  }
  return sites;
}

}  // namespace

TEST(Voronoi, GridGivesEqualCubesAtAnyScale) {
  for (const double size : {1e-4, 1.0, 1000.0, 1e6}) {
    const Fracture cubes = expect_voronoi(box_surface({{}, {size, size, size}}), lattice(5, size));
    ASSERT_EQ(cubes.shards.size(), 125);
    EXPECT_EQ(cubes.bonds.size(), 3 * 4 * 25);
    for (const Shard& cube : cubes.shards)
      EXPECT_NEAR(cube.mass.volume / std::pow(size / 5, 3), 1, 1e-9);
  }
}

TEST(Voronoi, TurnedAndBarelyShakenGridsStillPartitionTheSolid) {
  const Quat turn = rotation_about(normalized(Vec3{1, 2, 3}), 0.7);
  Random random(3);
  for (const double shake : {0.0, 1e-13, 1e-11, 1e-9, 1e-7, 1e-5}) {
    std::vector<Vec3> sites = lattice(4, 1);
    for (Vec3& site : sites) site = rotate(turn, site + random.in_unit_ball() * shake);
    EXPECT_EQ(expect_voronoi(transformed(box_surface({{}, {1, 1, 1}}), turn), sites).shards.size(),
              64);
  }
}

TEST(Voronoi, RepeatedSitesCountOnce) {
  std::vector<Vec3> sites = scattered(20, unit_cube);
  for (int i = 0; i < 20; ++i) sites.push_back(sites[i] + Vec3{i % 2 * 1e-9, 0, 0});
  EXPECT_EQ(expect_voronoi(box_surface(unit_cube), sites).shards.size(), 20);
}

TEST(Voronoi, SitesMayLieOnALineAPlaneASphereOrTheSurface) {
  const Surface cube = box_surface(unit_cube);
  EXPECT_EQ(expect_voronoi(cube, scattered(30, {{0, 0, 0}, {0, 1, 0}})).bonds.size(), 29);
  EXPECT_EQ(expect_voronoi(cube, scattered(50, {{-0.5, 1, -0.5}, {0.5, 1, 0.5}})).shards.size(),
            50);
  EXPECT_EQ(expect_voronoi(cube, cube.positions).bonds.size(), 12);
  const std::vector<Vec3> ball = sphere_surface({unit_cube.centre(), 0.3}, 6).positions;
  EXPECT_EQ(expect_voronoi(cube, ball).shards.size(), ball.size());
}

TEST(Voronoi, SitesFarOutsideCutOnlyIfTheirBisectorDoes) {
  const Surface cube = box_surface(unit_cube);
  const Fracture halves = expect_voronoi(cube, {{-1e6, 0, 0}, {1e6, 0, 0}, {0, 1e9, 0}});
  ASSERT_EQ(halves.shards.size(), 2);
  EXPECT_NEAR(halves.shards[0].mass.volume, 0.5, 1e-9);
  EXPECT_EQ(expect_voronoi(cube, {{5, 5, 5}}).shards.size(), 1);
}

TEST(Voronoi, TightClusterKeepsEveryCell) {
  const std::vector<Vec3> sites = scattered(150, {{0, 0.5, 0}, {1e-3, 0.501, 1e-3}});
  EXPECT_EQ(expect_voronoi(box_surface(unit_cube), sites).shards.size(), 150);
}

TEST(Sites, AreUniformInAHollowSolid) {
  // The sponge is 20 unit cubes, and the 8 at its corners should get 40% of the points.
  const Surface solid = sponge();
  const Box bounds = bounds_of(solid.positions);
  const std::vector<Vec3> points = SolidSampler(solid).in_volume(10'000, {bounds}, Random(1));
  std::array<int, 4> by_middle_count{};
  for (const Vec3& point : points) {
    const Vec3 off = abs_each(point - bounds.centre());
    ++by_middle_count[int{off.x < 0.5} + int{off.y < 0.5} + int{off.z < 0.5}];
  }
  EXPECT_NEAR(by_middle_count[0], 4000, 200);
  EXPECT_EQ(by_middle_count[0] + by_middle_count[1], 10'000);
}

TEST(Sites, FillAThinPaneThatIsTurnedInItsBox) {
  const Quat turn = rotation_about(normalized(Vec3{1, 1, 0}), 1);
  const Box foil{{0, 0, 0}, {1, 1, 1e-5}};
  const Surface solid = transformed(box_surface(foil), turn);
  const std::vector<Vec3> points =
      SolidSampler(solid).in_volume(1000, {bounds_of(solid.positions)}, Random(1));
  ASSERT_EQ(points.size(), 1000);
  int in_quarter = 0;
  for (const Vec3& point : points) {
    const Vec3 local = rotate(inverse(turn), point);
    EXPECT_TRUE(foil.contains(local));
    in_quarter += int{local.x < 0.5 && local.y < 0.5};
  }
  EXPECT_NEAR(in_quarter, 250, 55);
}

TEST(Sites, LieOnAnOpenSheetAndDivideIt) {
  const Surface sheet{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}};
  for (const Pattern pattern :
       {Pattern::voronoi, Pattern::impact, Pattern::grain, Pattern::slices}) {
    Warnings warnings;
    Fracture fracture = unbroken({{sheet}, 0.01});
    const Regions regions =
        make_regions({.pattern = pattern, .shards = 30}, {sheet, {}, true}, Random(1), warnings);
    cut_shards(fracture, std::array{ShardCut{0, regions}}, 0);
    double area = 0;
    for (const Shard& shard : fracture.shards) area += area_of(shard.piece.surface);
    EXPECT_EQ(fracture.shards.size(), 30);
    EXPECT_NEAR(area, 1, 1e-9);
  }
}

TEST(Sites, GridWithNoJitterGivesEqualCells) {
  const Fracture cubes =
      cut_by({.shards = 27, .jitter = 0, .placement = Placement::grid}, box_surface(unit_cube));
  ASSERT_EQ(cubes.shards.size(), 27);
  for (const Shard& cube : cubes.shards) EXPECT_NEAR(cube.mass.volume, 1.0 / 27, 1e-9);
}

TEST(Sites, RelaxingEvensTheCellsAndClustersDoTheOpposite) {
  const auto unevenness = [](const PatternOptions& options) {
    const Fracture fracture = cut_by(options, box_surface(unit_cube));
    EXPECT_EQ(fracture.shards.size(), 64);
    double sum = 0;
    for (const Shard& shard : fracture.shards) sum += std::pow(64 * shard.mass.volume - 1, 2);
    return std::sqrt(sum / 64);
  };
  const double plain = unevenness({});
  EXPECT_LT(unevenness({.relax = 10}), 0.5 * plain);
  EXPECT_GT(unevenness({.placement = Placement::clusters}), 1.5 * plain);
}

}  // namespace shatter::testing
