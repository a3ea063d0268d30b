// Bonds, anchors and cuts on impact, and the sample scenes that are built on them.

#include <gmock/gmock.h>

#include "base/parallel.h"
#include "simulated.h"

namespace shatter::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// The first frame in which the first projectile, which flies along z, reaches `half_thickness`.
int arrival(const Simulated& run, double half_thickness) {
  const Prop& ball = run.projectiles[0];
  int frame = 0;
  while (std::abs(ball.path[frame].position.z) > ball.radius + half_thickness &&
         ball.path[frame].position.z * ball.path[0].position.z > 0) {
    ++frame;
  }
  return frame;
}

/// Shards from whose box no chain of touching boxes leads to the ground.
int count_hanging(std::vector<Box> boxes, double ground) {
  constexpr double touching = 0.005;
  std::vector<Box> reached{{{-infinity, -infinity, -infinity}, {infinity, ground, infinity}}};
  while (!reached.empty()) {
    const Box support = reached.back().padded(2 * touching);
    reached.pop_back();
    const auto borne = std::partition(boxes.begin(), boxes.end(),
                                      [&](const Box& box) { return !box.overlaps(support); });
    reached.insert(reached.end(), borne, boxes.end());
    boxes.erase(borne, boxes.end());
  }
  return static_cast<int>(boxes.size());
}

int count_hanging(const Simulated& run) {
  std::vector<Box> boxes;
  for (Index i = 0; i < run.tracks.shard_count; ++i) {
    boxes.push_back(posed_bounds(run.fracture, run.tracks, run.last(), i));
  }
  return count_hanging(boxes, run.tracks.ground.value_or(0));
}

TEST(Measures, ShardsThatOnlyTouchEachOtherHang) {
  const auto block = [](double y) { return Box{{0, y, 0}, {1, y + 1, 1}}; };
  EXPECT_EQ(count_hanging({block(2), block(1), block(0)}, 0), 0);
  EXPECT_EQ(count_hanging({block(0), block(2), block(3)}, 0), 2);
}

TEST(Scenes, TheWindowLosesItsMiddleAndKeepsItsFrame) {
  for (const std::string aim : {"-0.12,1.6,1.5", "0.1,1.4,1.5"}) {
    const Simulated run = scene("window", {"projectile.0.at=" + aim});
    EXPECT_NEAR(run.first_motion(), arrival(run, 0.003), 1);
    EXPECT_GE(run.count_moved(run.last(), 0.5), 10U);
    EXPECT_LT(run.projectiles[0].path[30].position.z, -2);
    for (Index i = 0; i < run.tracks.shard_count; ++i) {
      const Box box = posed_bounds(run.fracture, run.tracks, 0, i);
      EXPECT_TRUE((box.min.x > -0.49 && box.max.x < 0.49) || run.travel(i, run.last()) == 0);
    }
  }
}

TEST(Scenes, TheBrickWallKeepsAHole) {
  for (const std::string aim : {"-0.4,1.9,-2.5", "1.3,1,-2.5"}) {
    const Simulated run = scene("brick_wall", {"projectile.0.at=" + aim});
    const double bricks = run.tracks.shard_count;
    EXPECT_NEAR(run.first_motion(), arrival(run, 0.1), 1);
    EXPECT_GT(run.count_moved(run.last(), 0.3), 0.02 * bricks);
    EXPECT_LT(run.count_moved(run.last()), 0.5 * bricks);
    EXPECT_EQ(count_hanging(run), 0);
  }
}

TEST(Scenes, ABallThatMissesMovesNothingAndIsWarnedOf) {
  const Simulated run = scene("brick_wall", {"projectile.0.at=2.45,1.9,-2.5"});
  EXPECT_EQ(run.count_moved(run.last()), 0U);
  EXPECT_THAT(run.warnings, Contains(HasSubstr("projectile.0 never hits")));
}

TEST(Scenes, ThePillarFallsInChunksThatBreakAgain) {
  const Simulated run = scene("pillar");
  EXPECT_EQ(run.first_motion(), 19);
  EXPECT_LT(run.chunk_count(20), run.tracks.shard_count / 2);
  EXPECT_GT(run.chunk_count(run.last()), run.chunk_count(20) + 3);
  EXPECT_LT(run.bounds(run.last()).max.y, 2);
  EXPECT_EQ(count_hanging(run), 0);
}

TEST(Scenes, TheBlockIsOnePieceUntilItLands) {
  const Simulated run = scene("drop");
  int landing = 0;
  while (run.chunk_count(landing) == 1) ++landing;
  EXPECT_LT(run.bounds(landing).min.y, -2.47);
  EXPECT_EQ(std::ranges::min(run.tracks.break_frames), landing);
  EXPECT_GT(scatter(run.fracture, run.tracks, run.last()),
            2 * scatter(run.fracture, run.tracks, 0));
}

TEST(Scenes, TheWholeWallIsCutWhereItIsHit) {
  for (const std::string aim : {"0.6,1.8,-2.5", "-1.2,1.1,-2.5"}) {
    const Simulated run = scene("dynamic", {"projectile.0.at=" + aim, "simulation.frames=60"});
    const Vec3 ball = run.projectiles[0].path[arrival(run, 0.1)].position;
    std::vector<MassProperties> shards;
    double volume = 0;
    for (const Shard& shard : run.fracture.shards) {
      shards.push_back(shard.mass);
      volume += shard.mass.volume;
    }
    std::ranges::sort(shards, {}, &MassProperties::volume);
    ASSERT_GT(shards.size(), 40U);
    for (const MassProperties& small : std::span(shards).first(shards.size() / 4)) {
      EXPECT_LT(distance(small.centre, {ball.x, ball.y, 0}), 0.9);
    }
    EXPECT_NEAR(volume, 2.4, 1e-6);
    EXPECT_GT(shards.back().volume, 1.5);
    EXPECT_EQ(run.chunk_count(run.first_motion() - 1), 1U);
  }
}

TEST(Dynamic, AHarderHitMakesMorePiecesWithinTheLimits) {
  const auto count = [](const std::string& speed, const std::string& limit) {
    return scene("dynamic", {"projectile.0.at=0,2,-0.4", "projectile.0.velocity=0,0," + speed,
                             "simulation.frames=20", "dynamic.max_depth=1", limit})
        .tracks.shard_count;
  };
  EXPECT_EQ(count("1", "seed=1"), 1U);
  EXPECT_GT(count("6", "seed=1"), 5U);
  EXPECT_GT(count("30", "seed=1"), count("6", "seed=1") + 10);
  EXPECT_LE(count("300", "seed=1"), 72U);
  EXPECT_THAT(count("30", "dynamic.max_shards=12"),
              ::testing::AllOf(::testing::Gt(5), ::testing::Le(12)));
}

TEST(Dynamic, CutsLooseShardsOfAPrefracturedModel) {
  const Simulated run =
      cube_with(4, "[simulation]\nframes = 70\nground = -4\n[dynamic]\nshards = 10");
  EXPECT_EQ(run.chunk_count(40), 4U);
  EXPECT_GT(run.tracks.shard_count, 12U);
  EXPECT_NEAR(run.centre(40).y, 0.5 - 9.81 * 2 / 9, 1e-3);
}

TEST(Bonds, ABlastBesideAWallThrowsItsBricksThroughTheHole) {
  for (const double away : {0.1, 0.55}) {
    const Simulated run = simulated(
        "input = 'wall.obj'\nmaterial = 'brick'\nfracture = [{ pattern = 'brick', shards = 200 }]\n"
        "[bonds]\n[[anchor]]\nbox = [[-3, -1, -1], [3, 0.01, 1]]\n[simulation]\nframes = 60\n"
        "[[force]]\ntype = 'explosion'\nradius = 1.3\nspeed = 15\nat = [0.3, 1.4, " +
        std::to_string(away) + "]");
    // About 30 bricks have their centres in the hole. Those at its rim may stay.
    EXPECT_GT(run.count_moved(run.last(), 0.5), 18U) << away;
  }
}

TEST(Bonds, MomentumIsKeptThroughABreak) {
  for (const std::string how : {"[[fracture]]\nshards = 40\n[bonds]\n", "[dynamic]\n"}) {
    const Simulated run = simulated(
        "input = 'cube.obj'\n" + how +
        "[simulation]\nframes = 40\ngravity = [0, 0, 0]\nground = 'none'\nvelocity = [1, 0, 0]\n"
        "[[projectile]]\nradius = 0.2\nmass = 300\nat = [0.2, 0.7, 2]\nvelocity = [0, 0, -20]");
    ASSERT_GT(run.chunk_count(39), 5U);
    const std::vector<Pose>& ball = run.projectiles[0].path;
    const Vec3 ball_velocity = (ball[39].position - ball[38].position) * 60;
    const Vec3 momentum = ball_velocity * 300 + (run.centre(39) - run.centre(38)) * 60 * 2400;
    EXPECT_LT(distance(momentum, {2400, 0, -6000}), 3);

    double twice_energy = 300 * length_squared(ball_velocity);
    for (Index i = 0; i < run.tracks.shard_count; ++i) {
      twice_energy += run.mass(i) * length_squared(run.velocity(i, 39));
    }
    EXPECT_LT(twice_energy, 2400 + 300 * 400);
  }
}

TEST(Bonds, StrongerOnesSurviveTheSameFall) {
  EXPECT_EQ(scene("drop", {"bonds.strength=20", "simulation.frames=90"}).chunk_count(89), 1U);
}

TEST(Bonds, ABulletDoesNotPassThroughAPaneUnnoticed) {
  const Simulated run = scene("window", {"projectile.0.radius=0.004", "projectile.0.mass=0.01",
                                         "projectile.0.velocity=0,0,-900", "simulation.frames=20"});
  EXPECT_EQ(run.first_motion(), 1);
  EXPECT_GT(run.chunk_count(1), 5U);
}

TEST(Bonds, AnOverhangSnapsAtTheStressOfBeamTheory) {
  // A beam of depth h and free length L carries 3 rho g L^2 / h at its root.
  const auto snaps = [](double share_of_theory) {
    const double stress = 3 * 2400 * 9.81 * 1.8 * 1.8 / 0.2;
    const Simulated run = simulated(
        "input = 'plank.obj'\nmaterial.strength = " + std::to_string(share_of_theory * stress) +
        "\n[[fracture]]\npattern = 'slices'\ncounts = [10, 1, 1]\njitter = 0\n"
        "[simulation]\nframes = 20\nground = 'none'\n[bonds]\noverload = true\n"
        "[[anchor]]\nbox = [[-2, -1, -1], [-0.99, 1, 1]]");
    return run.count_moved(19);
  };
  EXPECT_EQ(snaps(1.05), 0U);
  EXPECT_EQ(snaps(0.95), 9U);
}

TEST(Bonds, GiveWayToAColliderHoweverSlow) {
  EXPECT_LT(scene("plough").bounds(419).max.y, 2);
  for (const std::string how :
       {"[[fracture]]\npattern = 'brick'\n[bonds]", "[dynamic]\nradius = 0.6"}) {
    const Simulated run =
        simulated("input = 'wall.obj'\n" + how +
                  "\n[simulation]\nframes = 120\n[[anchor]]\nbox = [[-3, -1, -1], [3, 0.01, 1]]\n"
                  "[[collider]]\nsphere = { at = [0, 2, 0.5], radius = 0.3 }\n"
                  "keys = [{ time = 0 }, { time = 2, at = [0, 2, -0.5] }]");
    EXPECT_NEAR(run.first_motion(), 12, 1);
    EXPECT_GT(run.count_moved(119, 0.3), 3U);
  }
}

TEST(Bonds, OwnersOnlyEverSplit) {
  const Tracks tracks = scene("drop", {"simulation.frames=70", "bonds.strength=2"}).tracks;
  for (int frame = 1; frame < tracks.frame_count; ++frame) {
    for (Index i = 0; i < tracks.shard_count; ++i) {
      const Index owner = tracks.owner(frame, i);
      ASSERT_EQ(tracks.owner(tracks.frame_count - 1, owner), owner);
      ASSERT_EQ(tracks.owner(frame - 1, owner), tracks.owner(frame - 1, i));
      ASSERT_EQ(tracks.pose(frame, owner).rotation, tracks.pose(frame, i).rotation);
    }
  }
}

TEST(Warnings, NameTheTableThatDoesNothing) {
  const Simulated run =
      cube_with(8,
                "[simulation]\nframes = 5\n[[anchor]]\nbox = [[5, 5, 5], [6, 6, 6]]\n"
                "[[projectile]]\nradius = 0.1\nat = [0, 0.5, 0]\n"
                "[[force]]\ntype = 'explosion'\nat = [9, 0, 0]\nradius = 1\n[[force]]\ntype = "
                "'wind'\ntime = 9");
  for (const char* text : {"anchor.0 holds nothing", "projectile.0 starts inside",
                           "force.0 moved nothing", "force.1 moved nothing"}) {
    EXPECT_THAT(run.warnings, Contains(HasSubstr(text)));
  }
}

TEST(Warnings, NameALateProjectileThatStartsInside) {
  const Simulated run = cube_with(8,
                                  "[simulation]\nframes = 10\n[hold]\n"
                                  "[[projectile]]\nradius = 0.1\nat = [0, 0.5, 0]\ntime = 0.1");
  EXPECT_THAT(run.warnings, Contains(HasSubstr("projectile.0 starts inside")));
}

TEST(Scenes, EndWithNoWarning) {
  for (const std::string name :
       {"scenes/brick_wall", "scenes/drop", "scenes/dynamic", "scenes/pillar", "scenes/plough",
        "scenes/window", "presets/drum", "presets/pillar", "presets/plank",
        "presets/plastered_wall", "presets/statue", "presets/wall", "presets/window",
        "scenes/overhang", "scenes/whirlwind", "closeups/ceramic", "closeups/concrete",
        "closeups/glass", "closeups/wood"}) {
    EXPECT_EQ(sample(name).warnings, Warnings()) << name;
  }
}

TEST(Scenes, AreTheSameOnOneThreadAndOnTwo) {
  for (const std::string name : {"dynamic", "whirlwind"}) {
    std::array<Tracks, 2> tracks;
    for (const int threads : {1, 2}) {
      with_threads(threads,
                   [&] { tracks[threads - 1] = scene(name, {"simulation.frames=90"}).tracks; });
    }
    EXPECT_TRUE(tracks[0].poses == tracks[1].poses) << name;
  }
}

}  // namespace
}  // namespace shatter::testing
