// The world, its shapes and its forces, held to answers from mechanics.

#include <gmock/gmock.h>

#include "cut/plane/clip.h"
#include "geometry/convex_hull.h"
#include "physics/collision/broad_phase.h"
#include "physics/collision/collision_shape.h"
#include "physics/collision/distance.h"
#include "simulated.h"
#include "support/solids.h"

namespace shatter::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

const std::string blast_of_four = "[[force]]\ntype = 'explosion'\nspeed = 4\n";

TEST(ConvexHull, HoldsEveryPointAndKeepsToItsLimit) {
  Random random(1);
  std::vector<Vec3> points = box_surface({{-1, -2, -3}, {1, 2, 3}}).positions;
  for (int i = 0; i < 200; ++i) points.push_back(random.in_box({{-1, -2, 3}, {1, 2, 3}}));
  const Surface box = convex_hull(points, 1e-6, 100);
  EXPECT_TRUE(is_closed(box));
  EXPECT_NEAR(volume_of(box), 48, 1e-9);

  const Surface ball = convex_hull(sphere_surface({{}, 1}, 40).positions, 1e-6, 64);
  EXPECT_EQ(ball.positions.size(), 64U);
  EXPECT_GT(volume_of(ball), 0.85 * 4 / 3 * pi);
}

TEST(ConvexHull, GivesFlatPointsAVolume) {
  const std::vector<Vec3> square{{0, 5, 0}, {1, 5, 0}, {1, 5, 1}, {0, 5, 1}};
  for (const std::size_t count : {1, 2, 4}) {
    const Surface hull = convex_hull(std::span(square).first(count), 1e-3, 32);
    EXPECT_TRUE(is_closed(hull));
    EXPECT_GT(volume_of(hull), 0);
    EXPECT_LT(bounds_of(hull.positions).extent().y, 0.01);
  }
}

TEST(CollisionShape, LeavesTheBoresOfASpongeOpen) {
  const Shard shard{as_piece(sponge()), mass_properties(sponge())};
  double volume = 0;
  for (const Surface& hull : collision_shape(shard, {0.8, 0.3}, 0).hulls) volume += volume_of(hull);
  EXPECT_NEAR(volume, 20, 0.5);
}

TEST(Separation, FindsTheGapOrTheDepthBetweenCubes) {
  const Hull cube(box_surface({{-1, -1, -1}, {1, 1, 1}}).positions, 0);
  const Mat3 on_edge = to_matrix(rotation_about({0, 0, 1}, pi / 4));
  for (const double gap : {2.0, 0.01, -0.2}) {
    SimplexCache cache;
    const Separation found =
        separation({cube, cube, on_edge, {0.1, 1 + std::sqrt(2) + gap, 0.3}}, infinity, cache);
    EXPECT_NEAR(found.distance, gap, 1e-3);
    EXPECT_NEAR(found.normal.y, -1, 1e-3);
  }
}

TEST(Overlaps, AreThoseThatTestingEveryPairFinds) {
  Random random(2);
  std::vector<Box> boxes;
  std::vector<SweptBox> swept;
  for (Index i = 0; i < 600; ++i) {
    const Vec3 at = random.in_box({{0, 0, 0}, {5, 5, 20}});
    const Box box = Box{at, at}.padded(i % 50 == 0 ? 4 : 0.3);
    swept.push_back({to_float(box.min), to_float(box.max), i, i / 2});
    boxes.push_back({to_double(swept.back().min), to_double(swept.back().max)});
  }
  std::vector<PairKey> expected, found;
  for (Index a = 0; a < 600; ++a) {
    for (Index b = a + 1; b < 600; ++b) {
      if (a / 2 != b / 2 && boxes[a].overlaps(boxes[b])) expected.push_back(pair_key(a, b));
    }
  }
  find_overlaps(swept, found);
  sort_pairs(found, 600);
  EXPECT_EQ(found, expected);
}

TEST(Motion, FreeFallFollowsTheParabola) {
  const Simulated run = cube_with(1, "[simulation]\nground = 'none'\nvelocity = [2, 3, 0]");
  for (const int frame : {1, 60, 239}) {
    const double t = frame / 60.0;
    EXPECT_LT(distance(run.centre(frame), {2 * t, 0.5 + 3 * t - 9.81 * t * t / 2, 0}), 1e-3);
  }
}

TEST(Motion, TimeScaleSlowsTheClip) {
  const Simulated run = cube_with(1, "[simulation]\nground = 'none'\ntime_scale = 0.25");
  EXPECT_NEAR(run.travel(0, 120), 9.81 / 8, 1e-4);
}

TEST(Motion, SpinIsInDegreesASecond) {
  const Simulated run =
      cube_with(8, "[bonds]\n[simulation]\ngravity = [0, 0, 0]\nground = -9\nspin = [0, 90, 0]");
  EXPECT_LT(distance(rotate(run.tracks.pose(60, 3).rotation, {0, 0, 1}), {1, 0, 0}), 1e-4);
}

TEST(Motion, ABlockSlidesOnlyPastTheFrictionAngle) {
  const double friction = 0.6;
  for (const double past : {-1.0, 1.0, 8.0}) {
    const double angle = std::atan(friction) + radians(past);
    const Simulated run = cube_with(1, "[simulation]\nframes = 121\ngravity = [" +
                                           std::to_string(6 * std::sin(angle)) + ", " +
                                           std::to_string(-10 * std::cos(angle)) + ", " +
                                           std::to_string(8 * std::sin(angle)) + "]");
    const double expected = std::max(0.0, 20 * (std::sin(angle) - friction * std::cos(angle)));
    EXPECT_NEAR(run.travel(0, 120), expected, 0.002 + 0.03 * expected) << past;
  }
}

TEST(Motion, ABallBouncesToTheSquareOfItsRestitution) {
  const Simulated run = simulated(
      "input = 'cube.obj'\nmaterial = { restitution = 0.5 }\n[[fracture]]\nshards = 1\n"
      "[[projectile]]\nradius = 0.1\nat = [5, 2.1, 0]");
  double highest = 0;
  for (int frame = 42; frame < 75; ++frame) {
    highest = std::max(highest, run.projectiles[0].path[frame].position.y - 0.1);
  }
  EXPECT_NEAR(highest, 0.5, 0.03);
}

TEST(Motion, ABlastSettlesAboveTheGroundWithoutOverlap) {
  const Simulated run = cube_with(64, "[simulation]\nframes = 512\n" + blast_of_four);
  EXPECT_LT(deepest_dip(run.fracture, run.tracks), 0.015);
  EXPECT_LT(deepest_dip(run.fracture, run.tracks, run.last()), 0.003);
  EXPECT_LT(overlap_share(run.fracture, run.tracks, run.last()), 0.005);
  EXPECT_GT(scatter(run.fracture, run.tracks, run.last()), 1);
  EXPECT_TRUE(run.stragglers.empty());
  EXPECT_TRUE(run.warnings.empty());
}

TEST(Motion, TheFastestShardLeavesAtTheSpeedOfTheBlast) {
  const Simulated run =
      cube_with(64, "[simulation]\nframes = 9\ngravity = [0, 0, 0]\nground = -9\n" + blast_of_four);
  double fastest = 0;
  for (Index i = 0; i < 64; ++i) fastest = std::max(fastest, length(run.velocity(i, 8)));
  EXPECT_NEAR(fastest, 4, 0.4);
}

TEST(Motion, TheDefaultBlastWorksAtAnyScale) {
  for (const double size : {0.01, 100.0}) {
    const Simulated run = simulated("input = 'cube.obj'\nmodel.scale = " + std::to_string(size) +
                                    "\nsimulation.frames = 600\n[[force]]\ntype = 'explosion'");
    EXPECT_LT(deepest_dip(run.fracture, run.tracks), 0.01 * size);
    EXPECT_GT(scatter(run.fracture, run.tracks, run.last()), 0.8 * size);
  }
}

TEST(Motion, ConcaveShardsWithNoForceStayExactlyStill) {
  for (const std::string model : {"vase", "ornament"}) {
    const Simulated run = simulated("input = '" + model +
                                    ".obj'\n[simulation]\nframes = 30\ngravity = [0, 0, 0]\n"
                                    "[[fracture]]\nshards = 20");
    EXPECT_EQ(run.count_moved(run.last()), 0U);
  }
}

TEST(Motion, ACollapseNeverGainsEnergy) {
  const Simulated run =
      cube_with(40, "[simulation]\nframes = 120\nground = -1\nspin = [30, 0, 60]");
  const auto energy = [&](int frame) {
    double sum = 0;
    for (Index i = 0; i < run.tracks.shard_count; ++i) {
      const Pose& before = run.tracks.pose(frame - 1, i);
      const Pose& after = run.tracks.pose(frame, i);
      const Quat turn = inverse(before.rotation) * after.rotation;
      const Vec3 spin = Vec3{turn.x, turn.y, turn.z} * 120;
      sum += run.mass(i) * (length_squared(run.velocity(i, frame)) +
                            9.81 * (before.position.y + after.position.y + 2)) +
             run.density * dot(spin, run.fracture.shards[i].mass.inertia * spin);
    }
    return sum / 2;
  };
  const double start = energy(1);
  double least = start;
  for (int frame = 2; frame <= run.last(); ++frame) {
    EXPECT_LT(energy(frame), least + 0.005 * start) << frame;
    least = std::min(least, energy(frame));
  }
  EXPECT_LT(least, 0.3 * start);
}

TEST(Forces, WindBringsShardsToItsSpeedAndEndsOnTime) {
  const Simulated run = cube_with(
      1,
      "[simulation]\ngravity = [0, 0, 0]\nground = 'none'\n[[force]]\ntype = 'wind'\ntime = 0.5\n"
      "duration = 2\nspeed = 3\naxis = [0, 0, 2]\ndrag = 10");
  EXPECT_EQ(run.first_motion(), 31);
  EXPECT_LT(distance(run.velocity(0, 200), {0, 0, 3}), 0.01);
}

TEST(Forces, AVortexTurnsShardsAndAnAttractorGathersThem) {
  const std::string weightless = "[simulation]\ngravity = [0, 0, 0]\nground = 'none'\n[[force]]\n";
  const Simulated vortex = cube_with(20, weightless + "type = 'vortex'\nspeed = 3\nlift = 0");
  for (Index i = 0; i < 20; ++i) {
    const Vec3 at = vortex.tracks.pose(120, i).position;
    EXPECT_GT(cross(at, vortex.velocity(i, 120)).y, 0);
    EXPECT_LT(length(at), 3);
  }
  const Simulated pulled = cube_with(20, weightless + "type = 'attractor'\nat = [4, 2, 0]");
  EXPECT_LT(distance(pulled.centre(239), {4, 2, 0}), 0.3);
}

TEST(Hold, LastsUntilTheReleaseSweepsPast) {
  const Simulated run = cube_with(
      30, "[simulation]\nground = 'none'\n[hold]\ntime = 1\naxis = [0, 1, 0]\nspeed = 0.5");
  EXPECT_EQ(run.first_motion(), 61);
  for (Index i = 0; i < 30; ++i) {
    if (run.tracks.pose(0, i).position.y > 0.75) {
      EXPECT_EQ(run.travel(i, 110), 0);
    }
  }
  EXPECT_GE(run.count_moved(239, 0.5), 28U);
}

TEST(Hold, EndsForTheShardsThatAreStruck) {
  const Simulated run = simulated(
      "input = 'wall.obj'\n[[fracture]]\npattern = 'brick'\n[simulation]\nframes = 30\n[hold]\n"
      "[[projectile]]\nradius = 0.2\nat = [0, 2.5, 2]\nvelocity = [0, 0, -20]");
  EXPECT_EQ(run.first_motion(), 6);
  EXPECT_LT(run.count_moved(run.last()), run.tracks.shard_count / 2);
}

TEST(Colliders, EachShapeStopsAFallingBlock) {
  for (const std::string shape :
       {"plane = { at = [0, -1, 0] }", "box = [[-2, -1.01, -2], [2, -1, 2]]",
        "sphere = { at = [0, -201, 0], radius = 200 }",
        "mesh = 'wall.obj'\nkeys = [{ time = 0, at = [0, -1.1, 0], rotation = [90, 0, 0] }]"}) {
    const Simulated run = cube_with(1, "[simulation]\nground = 'none'\n[[collider]]\n" + shape);
    EXPECT_NEAR(run.centre(run.last()).y, -0.5, 0.012) << shape;
    EXPECT_TRUE(run.stragglers.empty()) << shape;
  }
}

TEST(Colliders, RubbleFallsWhenTheShelfUnderItIsDrawnAway) {
  const Simulated run = cube_with(
      20,
      "[simulation]\nframes = 420\nground = -3\n[[collider]]\nbox = [[-3, -0.2, -3], [3, 0, 3]]\n"
      "keys = [{ time = 3 }, { time = 3.2, at = [20, -0.1, 0] }]");
  EXPECT_EQ(run.tracks.pose(175, 0), run.tracks.pose(174, 0));
  EXPECT_GT(run.bounds(175).min.y, -0.01);
  EXPECT_LT(run.bounds(run.last()).max.y, -1.8);
  EXPECT_NEAR(run.colliders[0].path[186].position.x, 10, 1e-3);
}

TEST(Colliders, ARisingPlaneLiftsWhatSleepsOnTheGround) {
  const Simulated run = cube_with(1,
                                  "[[collider]]\nplane = { at = [0, -1, 0] }\n"
                                  "keys = [{ time = 1 }, { time = 3, at = [0, 1, 0] }]");
  EXPECT_NEAR(run.centre(run.last()).y, 1.5, 0.01);
}

TEST(Endings, UntilRestKeepsOneStillFrame) {
  const Simulated run =
      cube_with(10, "[simulation]\nframes = 2000\nuntil_rest = true\n" + blast_of_four);
  ASSERT_LT(run.last(), 400);
  EXPECT_TRUE(run.stragglers.empty());
  const auto poses = [&](int frame) {
    return std::span(run.tracks.poses).subspan(run.tracks.slot(frame, 0), 10);
  };
  EXPECT_FALSE(std::ranges::equal(poses(run.last() - 1), poses(run.last() - 2)));
}

TEST(Endings, StragglersAreReported) {
  const Simulated run = cube_with(10, "[simulation]\nframes = 10\n" + blast_of_four);
  EXPECT_EQ(run.stragglers.size(), 10U);
  EXPECT_THAT(run.warnings, Contains(HasSubstr("10 of 10 shards still move")));
}

TEST(Endings, OnlyShardsThatMovedShrink) {
  const Simulated run = cube_with(
      10, "[shrink]\n[[anchor]]\nsphere = { at = [0.5, 0, 0.5], radius = 0.01 }\n" + blast_of_four);
  ASSERT_EQ(run.count_moved(239), 9U);
  for (Index i = 0; i < 10; ++i) {
    EXPECT_EQ(run.tracks.scales[run.tracks.slot(179, i)], 1);
    EXPECT_EQ(run.tracks.scales[run.tracks.slot(239, i)], run.travel(i, 239) > 0 ? 0 : 1);
  }
}

}  // namespace
}  // namespace shatter::testing
