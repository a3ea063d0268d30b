#include "clips/animations.h"
#include "geometry/measure.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr float root_half = 0.70710678F;

class ConvertGltf : public InFolder {
 protected:
  [[nodiscard]] SavedBake converted(const GltfScene& scene, Arguments flags = {}) const {
    return made("convert", folder.write("scene.gltf", scene.text()), std::move(flags));
  }
  [[nodiscard]] std::string refused(const GltfScene& scene, int exit_code = 3,
                                    Arguments flags = {}) const {
    flags.insert(flags.begin(), {"convert", folder.write("scene.gltf", scene.text())});
    return refusal(flags, exit_code);
  }
};

double tolerance_of(const SavedBake& bake) { return bake.manifest.at("tolerance").number(); }

GltfScene sliding() {
  GltfScene scene(R"([{"name": "slab", "mesh": 0}])");
  scene.animate("slide", 0, "translation", {0, 1}, {0, 0, 0, 3, 0, 0});
  return scene;
}

TEST_F(ConvertGltf, FollowsStepLinearAndCubicKeysInEveryEncoding) {
  GltfScene scene(R"([{"mesh": 0}, {"mesh": 0}, {"mesh": 0}])");
  scene.animate("go", 0, "translation", {0, 0.4F, 1}, {0, 0, 0, 0, 2, 0, 0, 5, 0}, "STEP");
  scene.animate("go", 1, "rotation", {0, 1}, {0, 0, 0, 1, 0, root_half, 0, root_half});
  scene.animate("go", 2, "translation", {0, 0.5F},
                {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, 0, 9, 9, 9}, "CUBICSPLINE");
  for (const std::string_view encoding : encoding_names) {
    const SavedBake bake = converted(scene, {"--encoding", std::string(encoding)});
    const double allowed =
        encoding == "classic" ? bake.manifest.at("max_error").number() + 1e-5 : tolerance_of(bake);
    ASSERT_EQ(bake.animation.frame_count, 61);
    EXPECT_LE(gap_from(bake, 0, 0, 60,
                       [](const Vec3& p, double t) {
                         return p + Vec3{0, t < 0.399 ? 0.0 : (t < 1 ? 2.0 : 5.0), 0};
                       }),
              allowed);
    EXPECT_LE(gap_from(bake, 1, 0, 60,
                       [](const Vec3& p, double t) {
                         return rotate(rotation_about({0, 1, 0}, t * pi / 2), p);
                       }),
              allowed);

    // From 0 at 4 m/s to 1 at rest, in half a second, is x = 4 t - 4 t^2.
    EXPECT_LE(gap_from(bake, 2, 0, 60,
                       [](const Vec3& p, double t) {
                         return p + Vec3{t < 0.5 ? 4 * t * (1 - t) : 1, 0, 0};
                       }),
              allowed);
    EXPECT_FALSE(bake.manifest.at("exact_shards").boolean());
  }
}

TEST_F(ConvertGltf, CarriesOpenMirroredAndUnevenlyScaledChildren) {
  GltfScene scene(R"([{"children": [1, 2], "scale": [2, 2, 2]},
      {"mesh": 0, "translation": [3, 0, 0], "rotation": [0.70710678, 0, 0, 0.70710678], "scale": [-1, 2, 3]},
      {"mesh": 1, "scale": [1, 1, 0]}])");
  scene.animate("turn", 0, "rotation", {2, 3}, {0, 0, 0, 1, 0, 0, root_half, root_half});
  const SavedBake bake = converted(scene);
  for (const Index shard : {0, 1}) {
    EXPECT_LE(gap_from(bake, shard, 0, 60,
                       [](const Vec3& p, double t) {
                         return rotate(rotation_about({0, 0, 1}, t * pi / 2), p);
                       }),
              tolerance_of(bake));
  }
  const Box& box = bake.clip.shards[0].box;
  EXPECT_LT(distance(box.min, {4, -3, 0}) + distance(box.max, {6, 0, 8}), 1e-5);

  Surface solid;
  for (const GpuVertex& vertex : bake.vertices)
    solid.positions.push_back(to_double(vertex.position));
  solid.triangles = bake.clip.model.triangles;
  std::erase_if(solid.triangles,
                [&](const Triangle& t) { return bake.clip.roles[t[0]].shard != 0; });
  EXPECT_NEAR(volume_of(solid), 8, 1e-4);  // It faces outward still.
  EXPECT_EQ(bake.manifest.at("triangle_count").integer(), 5);
  EXPECT_EQ(bake.manifest.at("repairs"), Value::list());
}

TEST_F(ConvertGltf, LetsPiecesAppearGrowAndShrink) {
  GltfScene scene(R"([{"mesh": 0}, {"mesh": 0}])");
  scene.animate("go", 0, "scale", {0, 0.25F, 1}, {0, 0, 0, 0, 0, 0, 3, 3, 3});
  scene.animate("go", 0, "rotation", {0, 1}, {0, 0, 0, 1, 0, root_half, 0, root_half});
  scene.animate("go", 1, "scale", {0, 1}, {1, 1, 1, 0, 0, 0});
  const SavedBake bake = converted(scene);
  EXPECT_TRUE(bake.manifest.at("hides_faces").boolean());
  EXPECT_LE(gap_from(bake, 1, 0, 60, [](const Vec3& p, double t) { return p * (1 - t); }),
            tolerance_of(bake));

  // The OBJ has it at full size, so each vertex is known there by its distances from the others.
  const auto corner_of = [&](const Vec3& p) {
    const Vec3 centre = (wedge[1] + wedge[2] + wedge[3]) / 4;
    return std::ranges::min(wedge, {}, [&](const Vec3& corner) {
      return std::abs(3 * distance(corner, centre) - distance(p, bake.clip.shards[0].pivot));
    });
  };
  EXPECT_LE(gap_from(bake, 0, 0, 60,
                     [&](const Vec3& p, double t) {
                       return rotate(rotation_about({0, 1, 0}, t * pi / 2), corner_of(p)) *
                              std::max(0.0, 4 * t - 1);
                     }),
            tolerance_of(bake));
}

TEST_F(ConvertGltf, MakesAClipOfEachAnimation) {
  GltfScene scene(R"([{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 4]}])");
  scene.animate("open", 0, "translation", {0, 0.5F}, {0, 0, 0, 1, 0, 0});
  scene.animate("lift", 1, "translation", {1, 2}, {0, 0, 4, 0, 2, 4});
  const SavedBake bake = converted(scene, {"--loops", "lift"});
  EXPECT_THAT(clips_in(bake.manifest),
              ElementsAre(ClipRange{"open", 0, 30}, ClipRange{"lift", 31, 91, true}));
  EXPECT_LE(gap_from(bake, 0, 31, 91, [](const Vec3& p, double) { return p; }), tolerance_of(bake));
  EXPECT_LE(gap_from(bake, 1, 31, 91,
                     [](const Vec3& p, double t) {
                       return p + Vec3{0, 2 * t, 0};
                     }),
            tolerance_of(bake));
  EXPECT_THAT(warnings_in(bake), HasSubstr("loops, but ends 2 m from"));

  EXPECT_THAT(clips_in(converted(scene, {"--clips", "lift"}).manifest),
              ElementsAre(ClipRange{"lift", 0, 60}));
  EXPECT_THAT(clips_in(converted(scene, {"--merge"}).manifest),
              ElementsAre(ClipRange{"break", 0, 120}));
  EXPECT_THAT(refused(scene, 2, {"--clips", "shut"}), AllOf(HasSubstr("shut"), HasSubstr("open")));
}

TEST_F(ConvertGltf, PlaysBlendersActionsTogetherAtTheirOwnRate) {
  GltfScene scene(R"([{"name": "A", "mesh": 0}, {"name": "B", "mesh": 0}])");
  const std::vector<float> times{1 / 24.0F, 2 / 24.0F, 3 / 24.0F};
  scene.animate("AAction", 0, "translation", times, {0, 0, 0, 1, 0, 0, 3, 0, 0});
  scene.animate("Action.001", 1, "translation", times, {0, 0, 0, 0, 1, 0, 0, 3, 0});
  const SavedBake bake = converted(scene);
  EXPECT_EQ(bake.animation.fps, 24);
  EXPECT_THAT(clips_in(bake.manifest), ElementsAre(ClipRange{"break", 0, 2}));
  EXPECT_EQ(converted(scene, {"--fps", "48"}).animation.frame_count, 5);
}

TEST_F(ConvertGltf, TakesBackOurOwnSkinnedFileWithItsClips) {
  const SavedBake source = baked("cube.obj", R"(fracture = [{ shards = 12 }]
      stage = [{ name = "blast" }, { name = "whirl", duration = 1, loop = true }]
      force = [{ type = "explosion" }, { type = "vortex", stage = "whirl" }]
      rebuild = { duration = 1 }
      )",
                                 {"--emit", "skinned"});
  const SavedBake bake = made("convert", folder.path("out/shot.skinned.glb"));
  const std::vector<ClipRange> before = clips_in(source.manifest);
  const std::vector<ClipRange> after = clips_in(bake.manifest);
  ASSERT_EQ(after.size(), 3U);
  ASSERT_EQ(bake.animation.shard_count, 12U);
  for (std::size_t i = 0; i < 3; ++i) {
    const int later = static_cast<int>(i);
    ASSERT_EQ(after[i], (ClipRange{before[i].name, before[i].first_frame + later,
                                   before[i].last_frame + later, i == 1}));
    for (Index shard = 0; shard < 12; shard += 5) {
      EXPECT_LE(gap_from(bake, shard, after[i].first_frame, after[i].last_frame,
                         [&](const Vec3& p, double t) {
                           const int frame =
                               before[i].first_frame + static_cast<int>(std::lround(60 * t));
                           return place(pose_in(source, frame, shard),
                                        source.clip.shards[shard].pivot, p);
                         }),
                2 * tolerance_of(bake));
    }
  }
}

TEST_F(ConvertGltf, AllowsSharedWeightsOnlyWhileTheirJointsMoveAsOne) {
  GltfScene scene(R"([{"mesh": 0}, {"name": "arm", "children": [2]}, {"name": "hand"}])");
  scene.skin({0, 0, 0.4F, 0});
  scene.animate("wave", 1, "translation", {0, 1}, {0, 0, 0, 2, 0, 0});
  const SavedBake bake = converted(scene);
  EXPECT_LE(gap_from(bake, 0, 0, 60,
                     [](const Vec3& p, double t) {
                       return p + Vec3{2 * t, 0, 0};
                     }),
            tolerance_of(bake));
  scene.animate("wave", 2, "translation", {0.5F, 1}, {0, 0, 0, 0, 1, 0});
  EXPECT_THAT(refused(scene), AllOf(HasSubstr("arm"), HasSubstr("hand"), HasSubstr("0.5167 s")));
}

TEST_F(ConvertGltf, NamesTheNodeAndTheTimeOfWhatIsNotRigid) {
  GltfScene stretched = sliding();
  stretched.animate("slide", 0, "scale", {0.5F, 1}, {1, 1, 1, 2, 1, 1});
  EXPECT_THAT(refused(stretched), AllOf(HasSubstr("slab"), HasSubstr("not rigid at 0.5167 s")));

  GltfScene sheared(R"([{"children": [1], "scale": [3, 1, 1]}, {"name": "child", "mesh": 0}])");
  sheared.animate("turn", 1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, root_half, root_half});
  EXPECT_THAT(refused(sheared), AllOf(HasSubstr("child"), HasSubstr("not rigid at 0.01667 s")));

  GltfScene morphed = sliding();
  morphed.animate("slide", 0, "weights", {0, 0.5F, 0.75F}, {0, 0, 1});
  EXPECT_THAT(refused(morphed), AllOf(HasSubstr("slab"), HasSubstr("0.75 s"), HasSubstr("morphs")));
}

TEST_F(ConvertGltf, RefusesNoAnimationBadKeysAndTooManyFrames) {
  EXPECT_THAT(refused(GltfScene(R"([{"mesh": 0}])")), HasSubstr("has no animation"));
  EXPECT_THAT(refusal({"convert", source_path("samples/cube.obj")}, 3),
              HasSubstr("has no animation"));

  const auto with_keys = [](const std::vector<float>& times, float x) {
    GltfScene scene(R"([{"name": "slab", "mesh": 0}])");
    scene.animate("go", 0, "translation", times, {0, 0, 0, x, 0, 0});
    return scene;
  };
  EXPECT_THAT(refused(with_keys({0, 2}, NAN)),
              AllOf(HasSubstr("slab"), HasSubstr("2 s is not a finite")));
  EXPECT_THAT(refused(with_keys({0, INFINITY}, 1)), HasSubstr("not a finite"));
  EXPECT_THAT(refused(with_keys({0, 1}, 1e30F)), HasSubstr("too far off"));
  GltfScene unturned(R"([{"name": "slab", "mesh": 0}])");
  unturned.animate("go", 0, "rotation", {0, 2}, {0, 0, 0, 1, 0, 0, 0, 0});
  EXPECT_THAT(refused(unturned), HasSubstr("at 2 s is all zeros"));
  EXPECT_THAT(refused(with_keys({1, 0}, 1)), HasSubstr("back in time"));
  EXPECT_THAT(refused(with_keys({0, 1, 2}, 1)), HasSubstr("3 times but 6 numbers"));
  EXPECT_THAT(refused(with_keys({0, 1e30F}, 1), 2), HasSubstr("past the limit of 100000"));
  EXPECT_THAT(refused(with_keys({0, 100}, 1), 2, {"--encoding", "classic"}),
              HasSubstr("limit of 4096"));
  EXPECT_THAT(refused(sliding(), 2, {"--set", "simulation.fps=30"}), HasSubstr("no effect"));
}

TEST_F(ConvertGltf, WritesTheFilesThatBakeWrites) {
  const Arguments all{"--emit", "events,hulls,glb,skinned,dust,html,sheet", "--target",
                      "three,babylon,godot,unity,unreal"};
  const SavedBake conversion = converted(sliding(), all);
  Arguments flags = all;
  flags.insert(flags.end(), {"--shards", "2", "--frames", "5"});
  const SavedBake bake = made("bake", folder.path("scene.gltf"), flags);
  EXPECT_THAT(conversion.manifest.at("files").members(),
              ::testing::UnorderedElementsAreArray(bake.manifest.at("files").members()));
  EXPECT_THAT(warnings_in(bake), HasSubstr("shatter convert"));
}

TEST_F(ConvertGltf, ScalesAndTurnsTheMotionWithTheModel) {
  GltfScene scene(R"([{"mesh": 0}])");
  scene.animate("rise", 0, "translation", {0, 1}, {0, 0, 0, 0, 0, 4});
  const SavedBake bake = converted(scene, {"--up", "z", "--scale", "0.5"});
  EXPECT_LE(gap_from(bake, 0, 0, 60,
                     [](const Vec3& p, double t) {
                       return p + Vec3{0, 2 * t, 0};
                     }),
            tolerance_of(bake));
  EXPECT_LT(distance(bake.clip.box.extent(), {0.5, 0.25, 1}), 1e-6);
}

}  // namespace
}  // namespace shatter::testing
