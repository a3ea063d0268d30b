#include <fmt/core.h>

#include "clips/animations.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

class FollowedCollider : public InFolder {
 protected:
  /// A ram that drives 6 m through the wall in half a second, and a flag that only turns.
  FollowedCollider() {
    GltfScene scene(
        R"([{"name": "ram", "mesh": 0, "children": [1]}, {"name": "bumper", "mesh": 0, "translation": [-1, 0, 0]},
        {"name": "flag", "mesh": 0, "translation": [9, 0, 0]}])");
    scene.animate("drive", 0, "translation", {0, 0.5F}, {0, 0.4F, -3, 0, 0.4F, 3});
    scene.animate("drive", 2, "rotation", {0, 0.5F}, {0, 0, 0, 1, 0, 1, 0, 0});
    scene.animate("park", 0, "translation", {0, 0.5F}, {0, 0.4F, -3, 0, 0.4F, -4});
    folder.write("ram.gltf", scene.text());
  }

  [[nodiscard]] SavedBake rammed(std::string_view keys,
                                 std::string_view more = "simulation.frames = 60") const {
    return baked("wall.obj", fmt::format(R"(material = "concrete"
        fracture = [{{ shards = 60 }}]
        bonds = {{}}
        anchor = [{{ box = [[-3, -1, -1], [3, 0.01, 1]] }}]
        collider = [{{ mesh = "ram.gltf", {} }}]
        {})",
                                         keys, more));
  }

  static int count_moved(const SavedBake& bake, int frame) {
    int count = 0;
    for (Index shard = 0; shard < bake.animation.shard_count; ++shard) {
      count +=
          distance(pose_in(bake, frame, shard).position, pose_in(bake, 0, shard).position) > 0.1
              ? 1
              : 0;
    }
    return count;
  }
};

TEST_F(FollowedCollider, BreaksTheWallWhenTheAnimationReachesIt) {
  const SavedBake bake = rammed("animation = 'drive', time = 0.25");
  EXPECT_EQ(count_moved(bake, 25), 0);
  EXPECT_GE(count_moved(bake, 59), 8);

  const Value::List& colliders = bake.manifest.at("colliders").items();
  ASSERT_EQ(colliders.size(), 2U);        // The bumper is part of the ram.
  ASSERT_EQ(bake.clip.props.size(), 2U);  // Previews draw both.
  const Value& path = colliders[0].at("positions");
  EXPECT_NEAR(path.at(15).at(2).number(), -2.75, 1e-5);
  EXPECT_NEAR(path.at(30).at(2).number(), 0.25, 1e-5);
  EXPECT_NEAR(std::abs(colliders[1].at("rotations").at(30).at(1).number()), std::sqrt(0.5), 1e-5);
}

TEST_F(FollowedCollider, TakesTheAnimationAndTheObjectsThatAreNamed) {
  EXPECT_EQ(count_moved(rammed("animation = 'park'"), 59), 0);
  EXPECT_EQ(count_moved(rammed("animation = 'drive', objects = ['flag']"), 59), 0);
  EXPECT_THAT(warnings_in(rammed("animation = true")), HasSubstr("follows the first"));
  EXPECT_THAT(warnings_in(rammed("friction = 1")), HasSubstr("animation = true"));
}

TEST_F(FollowedCollider, StartsWithItsStage) {
  const SavedBake bake = rammed("animation = 'drive', stage = 'hit'",
                                "stage = [{ name = 'wait', duration = 1 }, { name = 'hit' }]");
  EXPECT_THAT(warnings_in(bake), Not(HasSubstr("rest")));
  EXPECT_EQ(count_moved(bake, 70), 0);
  EXPECT_GE(count_moved(bake, bake.animation.frame_count - 1), 8);
}

}  // namespace
}  // namespace shatter::testing
