#include <set>

#include "clips/animations.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;

using Variants = InFolder;

constexpr std::string_view ranged = R"(fracture = [{ shards = 6 }]
    simulation = { frames = 20, gravity = [0, 0, 0] }
    force = [{ type = "explosion", speed = [2, 10] }]
    projectile = [{ radius = 0.1, at = [[-1, 9, 3], [1, 9, 3]] }])";

TEST_F(Variants, ShareOneMeshAndPlayEachOnItsOwn) {
  for (const std::string_view encoding : encoding_names) {
    const SavedBake first = baked("cube.obj", ranged,
                                  {"--variants", "3", "--encoding", std::string(encoding),
                                   "--target", "three", "--emit", "glb"});
    std::set<std::string> textures;
    for (const char* name : {"shot", "shot.v2", "shot.v3"}) {
      const SavedBake bake(folder.path("out"), name);
      EXPECT_EQ(bake.manifest.at("files").at("obj").text(), "shot.obj");
      EXPECT_THAT(find_file(bake.files, "three")->bytes,
                  AllOf(HasSubstr("\"shot.glb\""), HasSubstr(std::string(name) + ".png")));
      EXPECT_LE(bake.error_on(bake.own_shader()), bake.manifest.at("max_error").number() + 1e-5);
      EXPECT_EQ(run_shatter({"verify", folder.path("out/") + name + ".json"}).exit_code, 0);
      textures.insert(find_file(bake.files, "texture")->bytes);
    }
    EXPECT_EQ(textures.size(), 3U);
    EXPECT_EQ(std::ranges::count_if(
                  first.files, [](const OutputFile& file) { return file.name.ends_with(".obj"); }),
              1);
  }
}

TEST_F(Variants, SpreadOverEachRangeAndUseWhatTheyDrew) {
  const Value variants = baked("cube.obj", ranged, {"--variants", "8"}).manifest.at("variants");
  ASSERT_EQ(variants.items().size(), 8U);
  std::set<double> speeds;
  for (const Value& variant : variants.items()) {
    const double speed = variant.at("drawn").at("force.0.speed").number();
    speeds.insert(speed);
    const Value& at = variant.at("drawn").at("projectile.0.at");
    EXPECT_THAT(at.at(0).number(), AllOf(Ge(-1), Le(1)));
    EXPECT_EQ(at.at(1).number(), 9);

    const std::string name = variant.at("manifest").text();
    const SavedBake bake(folder.path("out"), name.substr(0, name.size() - 5));
    EXPECT_NEAR(bake.manifest.at("projectiles").at(0).at("positions").at(0).at(0).number(),
                at.at(0).number(), 1e-6);
    double fastest = 0;
    for (Index shard = 0; shard < 6; ++shard) {
      fastest = std::max(fastest, 60 * distance(pose_in(bake, 19, shard).position,
                                                pose_in(bake, 18, shard).position));
    }
    EXPECT_NEAR(fastest / speed, 1, 0.45);
  }
  speeds.insert({2, 10});
  EXPECT_EQ(*speeds.begin(), 2);
  EXPECT_EQ(*speeds.rbegin(), 10);
  EXPECT_EQ(std::ranges::adjacent_find(speeds, [](double a, double b) { return b - a > 2; }),
            speeds.end());
}

TEST_F(Variants, LeadEachEngineToTheSharedMesh) {
  (void)baked("cube.obj", ranged, {"--variants", "2", "--target", "godot,unreal"});
  const SavedBake second(folder.path("out"), "shot.v2");
  EXPECT_EQ(second.manifest.at("files").at("godot_mesh_settings").text(), "shot.glb.import");
  EXPECT_EQ(second.manifest.at("files").at("godot_texture_settings").text(), "shot.v2.png.import");
  EXPECT_THAT(find_file(second.files, "unreal_script")->bytes, HasSubstr("removesuffix(\".v2\")"));
}

TEST_F(Variants, AreSkippedByABatchOnlyWhileAllAreThere) {
  (void)baked("cube.obj", ranged);
  const auto skipped = [&] {
    return report_of({"batch", "shot.toml", "--set", "simulation.variants=3"}, folder.path())
        .at("skipped")
        .integer();
  };
  EXPECT_EQ(skipped(), 0);
  EXPECT_EQ(skipped(), 1);
  folder.write("out/shot.v3.png", "spoiled");
  EXPECT_EQ(skipped(), 0);
}

TEST_F(Variants, DoNotDependOnHowManyThereAre) {
  const auto hash_of_texture = [&](const char* count, const char* key) {
    return baked("cube.obj", ranged, {"--variants", count}).manifest.at("hashes").at(key).text();
  };
  EXPECT_EQ(hash_of_texture("2", "texture_v2"), hash_of_texture("4", "texture_v2"));
  EXPECT_EQ(hash_of_texture("2", "texture"),
            baked("cube.obj", ranged).manifest.at("hashes").at("texture").text());
}

TEST_F(Variants, RefuseAMeshThatTheMotionCutsAndAnEndOutOfRange) {
  const std::string cube = source_path("samples/cube.obj");
  EXPECT_THAT(refusal({"bake", cube, "--variants", "2", "--set", "dynamic.shards=5"}, 2),
              HasSubstr("cannot share a mesh"));
  EXPECT_THAT(refusal({"bake", cube, "--explode=-1,4"}, 2), HasSubstr("list of 2 numbers from 0"));
}

}  // namespace
}  // namespace shatter::testing
