#include <gmock/gmock.h>

#include <cstdlib>

#include "cut/boolean/self_contacts.h"
#include "pattern/rough/roughen.h"
#include "patterned.h"
#include "shatter/error.h"

namespace shatter::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

int seeds_to_try(int usual) {
  const char* const text = std::getenv("SHATTER_TEST_SEEDS");
  return text != nullptr ? std::atoi(text) : usual;
}

Regions rough_regions(const PatternOptions& options, const NoiseOptions& noise,
                      const Surface& surface, int seed = 1) {
  Warnings warnings;
  return roughen(make_regions(options, {surface}, Random(seed), warnings), noise, {surface},
                 Random(seed), warnings);
}

Fracture cut_rough(const PatternOptions& options, const NoiseOptions& noise, const Surface& surface,
                   int seed = 1) {
  return cut_once({surface}, rough_regions(options, noise, surface, seed));
}

PatternOptions drawn(CutterOptions cutter) {
  return {.pattern = Pattern::cutter, .axis = Vec3{0, 0, 1}, .cutter = std::move(cutter)};
}

PatternOptions scribbles(Random random, const Vec3& centre) {
  const auto point = [&] { return Vec2{random.uniform(-1.5, 1.5), random.uniform(-1.5, 1.5)}; };
  PatternOptions options =
      drawn({.spheres = {{centre + random.in_unit_ball(), 0.8}},
             .polylines = {{point(), point(), point(), point()}, {{}, point()}},
             .circles = {{point(), 0.7}}});
  options.axis = random.direction();
  return options;
}

/// The sorted volumes of the shards of a slab that is 2 square about the origin, and 1 thick.
std::vector<double> slab_shares(const PatternOptions& options) {
  const Fracture fracture = cut_by(options, box_surface({{-1, -1, -0.5}, {1, 1, 0.5}}));
  expect_partition(fracture, 1e-7);
  std::vector<double> volumes;
  volumes.reserve(fracture.shards.size());
  for (const Shard& shard : fracture.shards) volumes.push_back(shard.mass.volume);
  std::ranges::sort(volumes);
  return volumes;
}

auto are_about(const std::vector<double>& volumes, double closeness = 1e-6) {
  return Pointwise(DoubleNear(closeness), volumes);
}

}  // namespace

TEST(Rough, EveryPatternPartitionsConcaveSolidsWholeOrInPart) {
  for (int seed = 1; seed <= seeds_to_try(2); ++seed) {
    for (const Surface& solid : {sponge(), lumpy_ring(6)}) {
      const Box box = bounds_of(solid.positions);
      std::vector<PatternOptions> patterns{
          {.shards = 12},
          {.shards = 12, .placement = Placement::grid, .relax = 1},
          {.pattern = Pattern::impact, .shards = 12},
          {.pattern = Pattern::grain, .shards = 12, .axis = Vec3{1, 2, 0.5}, .stretch = 20},
          {.pattern = Pattern::radial, .shards = 20},
          {.pattern = Pattern::brick, .size = Vec3{2, 1, 1}},
          {.pattern = Pattern::slices, .counts = std::array{3, 3, 3}},
          {.pattern = Pattern::cells,
           .cells = {"cell.obj", {{"cell", sphere_surface({{}, 1}, 3)}}},
           .scale = 1.4},
          scribbles(Random(seed), box.centre())};
      for (std::size_t i = 0; i < patterns.size(); ++i) {
        SCOPED_TRACE(::testing::Message() << "seed " << seed << ", pattern " << i << ", "
                                          << solid.triangles.size() << " triangles");
        if ((seed + i) % 2 == 0) patterns[i].within = Zone{.sphere = Sphere{box.max, 2.5}};
        const NoiseOptions noise{.amplitude = 0.15, .wavelength = 1, .max_triangles = 6000};
        expect_partition(cut_rough(patterns[i], noise, solid, seed), 1e-5);
      }
    }
  }
}

TEST(Rough, WallThroughTheEdgesOfABoxLosesNoneOfThem) {
  const Surface cube = box_surface({{0, 0, 0}, {1, 1, 1}});
  const Regions halves = cells_of({{1, 0, 0}, {0, 1, 0}}, bounds_of(cube.positions));
  for (int seed = 1; seed <= 4; ++seed) {
    Warnings warnings;
    const NoiseOptions noise{.amplitude = 0.05, .wavelength = 0.5, .max_triangles = 1000};
    expect_partition(cut_once({cube}, roughen(halves, noise, {cube}, Random(seed), warnings)),
                     1e-6);
  }
}

TEST(Rough, FaceUsesItsAmplitudeButNeverExceedsIt) {
  const Fracture halves = cut_rough({.pattern = Pattern::slices, .counts = std::array{2, 1, 1}},
                                    {.amplitude = 0.02, .wavelength = 0.2}, box_surface(unit_cube));
  ASSERT_EQ(halves.shards.size(), 2);
  const Piece& half = halves.shards[0].piece;
  Box cut;
  for (std::size_t t = 0; t < half.origins.size(); ++t) {
    if (half.origins[t].is_cut()) cut.add(bounds_of(half.surface.corners(t)));
  }
  EXPECT_THAT(-cut.min.x, DoubleNear(0.017, 0.003));
  EXPECT_THAT(cut.max.x, DoubleNear(0.017, 0.003));
  EXPECT_NEAR(volume_of(halves.shards[0].collision_surface()), 0.5, 1e-9);
}

TEST(Rough, SteepestNoiseFoldsNoSplinter) {
  const NoiseOptions noise{.amplitude = 0.5 * max_noise_steepness, .wavelength = 0.5, .octaves = 3};
  const Fracture fracture = cut_rough({.pattern = Pattern::grain, .shards = 6, .stretch = 50},
                                      noise, box_surface(unit_cube));
  for (const Shard& shard : fracture.shards) {
    EXPECT_TRUE(self_contacts(shard.piece.surface).crossing.empty());
  }
}

TEST(Rough, KeepsNearItsBudgetAtAnyScale) {
  for (const double scale : {1e-4, 1e4}) {
    const Fracture fracture =
        cut_rough({.shards = 10}, {.wavelength = 0.1 * scale, .max_triangles = 10'000},
                  transformed(lumpy_ring(6), {}, scale));
    expect_partition(fracture, 1e-5);
    double triangles = 0;
    for (const Shard& shard : fracture.shards) {
      triangles += static_cast<double>(std::ranges::count_if(shard.piece.origins, &Origin::is_cut));
    }
    EXPECT_NEAR(triangles, 10'000, 2500);
  }
}

TEST(Rough, NoiseThatWouldFoldIsRefusedWithValuesThatWork) {
  EXPECT_THAT(
      [] { cut_rough({}, {.amplitude = 0.05, .wavelength = 0.1}, box_surface(unit_cube)); },
      ThrowsMessage<Error>(HasSubstr("lower amplitude to 0.01, or raise wavelength to 0.5")));
}

TEST(Drawn, ShapesPartitionConcaveSolids) {
  for (int seed = 1; seed <= seeds_to_try(6); ++seed) {
    SCOPED_TRACE(seed);
    for (const Surface& solid : {sponge(), lumpy_ring(6)}) {
      const Vec3 centre = bounds_of(solid.positions).centre();
      expect_partition(cut_by(scribbles(Random(seed), centre), solid), 1e-5);
    }
  }
}

TEST(Drawn, LinesInTheFacesOfASpongeKeepItsSurface) {
  const Fracture fracture = cut_by(drawn({.polylines = {{{-2, 0.5}, {2, 0.5}},
                                                        {{-2, -0.5}, {2, -0.5}},
                                                        {{0.5, -2}, {0.5, 2}},
                                                        {{-0.5, -2}, {-0.5, 2}}}}),
                                   sponge());
  expect_partition(fracture, 1e-6);
  EXPECT_EQ(fracture.shards.size(), 4 + 4 * 2);
}

TEST(Drawn, OpenStrokeRunsOnUntilItMeetsAnother) {
  EXPECT_THAT(slab_shares(drawn({.polylines = {{{0.5, -0.1}, {0.5, 0.1}}}})), are_about({1, 3}));
  EXPECT_THAT(
      slab_shares(drawn({.polylines = {{{0.5, -0.9}, {0.5, 0.9}}, {{0, 0.5}, {0.2, 0.5}}}})),
      are_about({0.75, 1, 2.25}));
}

TEST(Drawn, SlightOvershootIsNotExtended) {
  EXPECT_THAT(slab_shares(drawn({.polylines = {{{0, -2}, {0, 2}}, {{-2, 0}, {0.01, 0}}}})),
              are_about({1, 1, 2}));
}

TEST(Drawn, NestedAndTetheredLoopsCutOutTheirAreas) {
  const auto square = [](double r) { return Stroke{{-r, -r}, {r, -r}, {r, r}, {-r, r}, {-r, -r}}; };
  EXPECT_THAT(slab_shares(drawn({.polylines = {square(0.25), square(0.5), {{0.5, 0}, {0.7, 0}}}})),
              are_about({0.25, 0.75, 3}));
  EXPECT_THAT(slab_shares(drawn({.circles = {{{}, 0.5}}})), are_about({pi / 4, 4 - pi / 4}, 1e-3));
}

TEST(Drawn, PageCoversTheModelUnlessItHasAWidthAndTurnsAnticlockwise) {
  PatternOptions options = drawn({.drawing = {"a.svg", {{{{75, 0}, {75, 100}}}, {100, 100}}}});
  EXPECT_THAT(slab_shares(options), are_about({1, 3}));
  options.cutter.width = 1;
  EXPECT_THAT(slab_shares(options), are_about({1.5, 2.5}));
  options.turn = 90;
  const Fracture turned = cut_by(options, box_surface({{-1, -1, -0.5}, {1, 1, 0.5}}));
  EXPECT_LT(distance(largest_shard(turned).mass.centre, {0, -0.375, 0}), 1e-6);
}

TEST(Drawn, PartsOfAMeshMayOverlapTouchOrBeBuried) {
  const auto parts = [](const Box& a, const Box& b) {
    return slab_shares(drawn({.mesh = {"parts.obj", {box_surface(a), box_surface(b)}}}));
  };
  const Box corner{{0, 0, -0.5}, {1, 1, 0.5}};
  EXPECT_THAT(parts(corner, {{-0.5, 0.5, -1}, {0.25, 2, 1}}),
              are_about({0.125, 0.25, 0.875, 2.75}));
  EXPECT_THAT(parts(corner, {{-0.5, 0, -0.5}, {0, 1, 0.5}}), are_about({0.5, 1, 2.5}));
  EXPECT_THAT(parts(corner, {{-0.6, -0.6, -0.1}, {-0.1, -0.1, 0.1}}), are_about({0.05, 1, 2.95}));
}

TEST(Drawn, CutterThatMissesOrSwallowsTheModelIsRefused) {
  for (const CutterOptions& cutter :
       {CutterOptions{.spheres = {{{9, 0, 0}, 1}}}, CutterOptions{.spheres = {{{}, 9}}},
        CutterOptions{.polylines = {{{1, -2}, {1, 2}}}}, CutterOptions{.circles = {{{5, 5}, 1}}}}) {
    EXPECT_THAT([&] { slab_shares(drawn(cutter)); },
                ThrowsMessage<Error>(HasSubstr("misses the model")));
  }
}

}  // namespace shatter::testing
