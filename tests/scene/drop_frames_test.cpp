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

TEST(DropFrames, KeepsAWholeRateAndClosesLoops) {
  const Tracks tracks{.frame_count = 20, .clips = {{"a", 0, 10}, {"b", 10, 19, true}}};
  EXPECT_TRUE(can_drop_frames(tracks, 3));
  EXPECT_FALSE(can_drop_frames(tracks, 2));
  EXPECT_FALSE(can_drop_frames(tracks, 9));
}

TEST(DropFrames, KeepsBothEndsOfEachClipAndTheTimeOfAnEventInIt) {
  Motion motion{.tracks = {.frame_count = 15,
                           .shard_count = 1,
                           .break_frames = {5, 15},
                           .clips = {{"a", 0, 4}, {"b", 4, 9}, {"c", 10, 14}}}};
  for (int frame = 0; frame < 15; ++frame) motion.tracks.poses.push_back({{1.0 * frame, 0, 0}, {}});
  for (const double frame : {3.5, 4.0, 6.0}) motion.events.emplace_back().time = frame / 60;
  const Motion slower = drop_frames(motion, 3);
  std::vector<double> places;
  for (const Pose& pose : slower.tracks.poses) places.push_back(pose.position.x);
  EXPECT_THAT(places, ElementsAre(0, 3, 4, 7, 9, 10, 13, 14));
  std::vector<int> ends;
  for (const ClipRange& clip : slower.tracks.clips)
    ends.insert(ends.end(), {clip.first_frame, clip.last_frame});
  EXPECT_THAT(ends, ElementsAre(0, 2, 2, 4, 5, 7));
  EXPECT_THAT(slower.tracks.break_frames, ElementsAre(3, 8));
  EXPECT_DOUBLE_EQ(slower.events[0].time, 3.5 / 60);
  EXPECT_DOUBLE_EQ(slower.events[1].time, 2.0 / 20);
  EXPECT_DOUBLE_EQ(slower.events[2].time, 2.0 / 20 + 2.0 / 60);
}

}  // namespace
}  // namespace shatter::testing
