// Colliders that squeeze, and floors that are hard to stay on.

#include <gmock/gmock.h>

#include "built_scenes.h"

namespace shatter::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

double top_speed(const Simulated& run) {
  double fastest = 0;
  for (int frame = 1; frame <= run.last(); ++frame) {
    for (Index i = 0; i < run.tracks.shard_count; ++i) {
      fastest = std::max(fastest, length(run.velocity(i, frame)));
    }
  }
  return fastest;
}

Simulated bonded_cube(int seed, const std::string& colliders) {
  return simulated(
      fmt::format("input = 'cube.obj'\nseed = {}\nfracture = [{{ shards = 50 }}]\n"
                  "simulation.frames = 130\n[bonds]\n{}",
                  seed, colliders));
}

TEST(Colliders, CrushABondedBlockThatCannotGetAway) {
  const std::string press =
      "[[collider]]\nbox = [[-2, 1.1, -2], [2, 1.3, 2]]\n"
      "keys = [{ time = 0 }, { time = 2, at = [0, 0.6, 0] }]";
  const std::string vice =
      "[[collider]]\nbox = [[-0.8, 0, -2], [-0.6, 2, 2]]\n"
      "keys = [{ time = 0 }, { time = 2, at = [-0.1, 1, 0] }]\n"
      "[[collider]]\nbox = [[0.5, 0, -2], [0.7, 2, 2]]";
  for (int seed = 11; seed <= 12; ++seed) {
    for (const std::string& colliders : {press, vice}) {
      const Simulated run = bonded_cube(seed, colliders);
      EXPECT_GT(run.chunk_count(run.last()), 20U) << seed << colliders;
      EXPECT_LT(top_speed(run), 10) << seed << colliders;
      EXPECT_THAT(run.warnings, Not(Contains(HasSubstr("passed through")))) << seed << colliders;
    }
  }
}

TEST(Colliders, PushOrLiftABondedBlockWithoutBreakingIt) {
  for (const char* collider :
       {"box = [[-0.8, 0, -2], [-0.6, 2, 2]]\nkeys = [{ time = 0 }, { time = 2, at = [0.3, 1, 0] "
        "}]",
        "box = [[-2, -1, -2], [2, 0, 2]]\nkeys = [{ time = 0 }, { time = 2, at = [0, 0.5, 0] }]"}) {
    const Simulated run = bonded_cube(1, std::string("[[collider]]\n") + collider);
    EXPECT_EQ(run.chunk_count(run.last()), 1U) << collider;
    EXPECT_GT(run.travel(0, run.last()), 0.85) << collider;
  }
}

// The seam of two long triangles is where rounding is worst.
TEST(Colliders, NothingSinksAtTheSeamOfAVastFloor) {
  for (const double half : {40, 500}) {
    const Surface floor = terrain(half, 1, [](double, double) { return 0; });
    for (int seed = 1; seed <= 60; ++seed) {
      const Simulated run = built({{"block", block_on({}, {1, 1, 1})}},
                                  fmt::format("seed = {}\nfracture = [{{ shards = 40 }}]\n"
                                              "simulation = {{ frames = 80, ground = 'none' }}\n"
                                              "collider = [{{ mesh = 'floor.obj' }}]\n"
                                              "force = [{{ type = 'explosion', speed = 2 }}]",
                                              seed),
                                  floor);
      const double dip = deepest_dip(run.fracture, run.tracks);
      EXPECT_LT(dip, 0.025) << half << " " << seed;
      EXPECT_GT(run.soundness.value_or(Soundness{}).max_penetration, 0.9 * dip)
          << half << " " << seed;
    }
  }
}

Simulated chipped_over(int seed, const Surface& floor) {
  return built({{"block", block_on({}, {1, 1, 1})}},
               fmt::format("seed = {}\nfracture = [{{ shards = 30 }}]\nchips = {{}}\n"
                           "simulation.ground = 'none'\ncollider = [{{ mesh = 'floor.obj' }}]\n"
                           "force = [{{ type = 'explosion', speed = 3 }}]",
                           seed),
               floor);
}

TEST(Colliders, NoChipSlipsThroughTheCreaseOfAFunnel) {
  const Surface funnel =
      terrain(30, 2, [](double x, double z) { return std::max(std::abs(x), std::abs(z)) - 1.25; });
  for (int seed = 1; seed <= 4; ++seed) {
    const Simulated run = chipped_over(seed, funnel);
    ASSERT_GT(run.tracks.shard_count, 100U);
    EXPECT_GT(run.bounds(run.last()).min.y, -1.35) << seed;
  }
}

TEST(Colliders, AChipsCornersStayAboveAFloor) {
  const Simulated run = chipped_over(1, terrain(30, 3, [](double, double) { return 0; }));
  EXPECT_LT(deepest_dip(run.fracture, run.tracks), 0.015);
}

}  // namespace
}  // namespace shatter::testing
