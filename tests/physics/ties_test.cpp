// Hinges and ropes.

#include <gmock/gmock.h>

#include "base/fail.h"
#include "built_scenes.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

Vec3 posed(const Simulated& run, Index shard, int frame, const Vec3& at) {
  return place(run.tracks.pose(frame, shard), run.fracture.shards[shard].mass.centre, at);
}

/// Shard 0 is a post, and shard 1 a door of 48 kg that a ball pushes towards -z.
Simulated door(const std::string& hinge, double speed, std::string_view path = "fast") {
  return built(
      {{"Post", block_on({-0.05, 0, 0}, {0.1, 2.2, 0.1})},
       {"Door", block_on({0.5, 0.1, 0}, {1, 2, 0.04})}},
      fmt::format("material = 'wood'\n[[part]]\nobjects = ['Post']\nfixed = true\nfracture = []\n"
                  "[[part]]\nobjects = ['Door']\nfracture = []\n[bonds]\n"
                  "[simulation]\nframes = 300\ncontacts = '{}'\n"
                  "[[projectile]]\nradius = 0.1\nmass = 20\nat = [0.8, 1.2, 0.2]\n"
                  "velocity = [0, 0, {}]\n"
                  "[[hinge]]\nat = [0, 1.1, 0]\naxis = [0, 1, 0]\n{}",
                  path, -speed, hinge));
}

TEST(Hinges, ADoorSwingsAboutItsAxisAsFarAsItsStop) {
  for (const std::string_view path : {"fast", "bullet"}) {
    const Simulated run = door("objects = ['Door', 'Post']\nswing = [0, 70]", 4, path);
    double widest = 0;
    for (int frame = 0; frame <= run.last(); ++frame) {
      for (const Vec3& on_axis : {Vec3{0, 0.1, 0}, Vec3{0, 2.1, 0}}) {
        ASSERT_LT(distance(posed(run, 1, frame, on_axis), on_axis), 0.003) << path << frame;
      }
      const Vec3 edge = posed(run, 1, frame, {1, 1, 0});
      widest = std::max(widest, std::atan2(-edge.z, edge.x) / radians(1));
    }
    EXPECT_NEAR(widest, 70, 1) << path;
    EXPECT_THAT(run.stragglers, IsEmpty()) << path;
  }
}

TEST(Hinges, OneThatIsOverloadedLetsTheDoorFall) {
  const Simulated run = door("objects = ['Door', 'Post']\nbreaking_load = 1500", 20);
  EXPECT_LT(run.tracks.pose(run.last(), 1).position.y, 0.3);
}

TEST(Hinges, AnUnknownNameIsAnError) {
  EXPECT_THAT([] { door("objects = ['Gate']", 1); },
              ThrowsMessage<Error>(HasSubstr("hinge.0 names \"Gate\"")));
}

/// A block of 2.4 kg whose centre is 2 m under a hook, and `aside` from it.
Simulated pendulum(double aside, const std::string& keys) {
  return built(
      {{"Sign", block_on({aside, 2.95, 0}, {0.1, 0.1, 0.1})}},
      fmt::format(
          "fracture = [{{ shards = 1 }}]\n[simulation]\nframes = 900\nground = 0\n"
          "[[rope]]\nends = [{{ at = [0, 5, 0] }}, {{ at = [{}, 3, 0], object = '*' }}]\n{}",
          aside, keys));
}

TEST(Ropes, APendulumHasItsPeriodAndComesToRest) {
  const Simulated run = pendulum(0.3, "");
  const double rope = std::hypot(2, 0.3);
  std::vector<int> crossings;
  for (int frame = 1; frame <= run.last(); ++frame) {
    const Vec3 at = run.tracks.pose(frame, 0).position;
    ASSERT_NEAR(distance(at, {0, 5, 0}), rope, 0.002);
    if (at.x * run.tracks.pose(frame - 1, 0).position.x < 0) crossings.push_back(frame);
  }
  ASSERT_GE(crossings.size(), 3U);
  EXPECT_NEAR((crossings[2] - crossings[0]) / 60.0, 2 * pi * std::sqrt(rope / 9.81), 0.1);
  EXPECT_THAT(run.stragglers, IsEmpty());
}

TEST(Ropes, ASlackOneLetsItFallByItsLength) {
  const Simulated run = pendulum(0, "length = 3");
  EXPECT_NEAR(run.tracks.pose(run.last(), 0).position.y, 2, 0.002);
}

TEST(Ropes, BreakAtTheirLoad) {
  constexpr double weight = 2.4 * 9.81;
  for (const auto& [share, height] : {std::pair{0.9, 0.05}, {1.1, 3.0}}) {
    const Simulated run = pendulum(0, fmt::format("breaking_load = {}", share * weight));
    EXPECT_NEAR(run.tracks.pose(run.last(), 0).position.y, height, 0.002) << share;
  }
}

}  // namespace
}  // namespace shatter::testing
