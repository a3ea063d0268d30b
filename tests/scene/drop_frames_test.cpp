#include "scene/drop_frames.h"

#include <gmock/gmock.h>

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;

TEST(DropFrames, EndsOnTheLastPoseAndBreaksNoBondLate) {
  Motion motion{.tracks = {.frame_count = 8, .shard_count = 1, .break_frames = {1, 3, 7, 8}}};
  for (int frame = 0; frame < 8; ++frame) motion.tracks.poses.push_back({{1.0 * frame, 0, 0}, {}});
  motion.projectiles.push_back({.first_frame = 4, .path = motion.tracks.poses});
  const Motion slower = drop_frames(motion, 3);
  std::vector<double> places;
  for (const Pose& pose : slower.tracks.poses) places.push_back(pose.position.x);
  EXPECT_THAT(places, ElementsAre(0, 3, 6, 7));
  EXPECT_EQ(slower.tracks.fps, 20);
  EXPECT_THAT(slower.tracks.break_frames, ElementsAre(1, 1, 3, 4));
  EXPECT_EQ(slower.projectiles[0].path, slower.tracks.poses);
  EXPECT_EQ(slower.projectiles[0].first_frame, 2);
}

TEST(DropFrames, KeepsAWholeRateAndTheEndsOfClips) {
  const Tracks tracks{.frame_count = 20, .clips = {{"a", 0, 9}, {"b", 9, 19}}};
  EXPECT_TRUE(can_drop_frames(tracks, 3));
  EXPECT_FALSE(can_drop_frames(tracks, 2));
  EXPECT_FALSE(can_drop_frames(tracks, 9));
}

}  // namespace
}  // namespace shatter::testing
