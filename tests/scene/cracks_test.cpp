#include <gmock/gmock.h>

#include "scene/cracks.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;

/// Three shards in a row. The last crack is a face that lies against both bonds.
Fracture row_of_three() {
  return {.bonds = {{.shards = {0, 1}}, {.shards = {1, 2}}}, .cracks = {{0}, {1}, {0, 1}}};
}

TEST(Cracks, AFaceShowsWhenTheFirstOfItsBondsBreaks) {
  const Tracks tracks{.frame_count = 10, .shard_count = 3, .break_frames = {10, 4}};
  EXPECT_THAT(crack_frames(row_of_three(), tracks), ElementsAre(10, 4, 4));
}

TEST(Cracks, AFaceShowsWhenAShardBesideItShrinks) {
  Tracks tracks{.frame_count = 10, .shard_count = 3, .break_frames = {10, 10}};
  tracks.scales.assign(30, 1);
  tracks.scales[tracks.slot(7, 0)] = 0.5F;
  EXPECT_THAT(crack_frames(row_of_three(), tracks), ElementsAre(7, 10, 7));
}

}  // namespace
}  // namespace shatter::testing
