// Triangle budgets, culling and fitting, through the program.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

using ::testing::HasSubstr;

Arguments vase_bake(Arguments more) {
  const Arguments usual{"bake", source_path("samples/vase.obj"), "--shards", "20", "--frames",
                        "121"};
  more.insert(more.begin(), usual.begin(), usual.end());
  return more;
}

TEST(LightBakes, LevelsShareTheShardsAndMotionOfThePlainBake) {
  const ScratchFolder folder;
  (void)report_of(vase_bake({"--emit", "transforms", "-o", "plain"}), folder.path());
  const Value report = report_of(vase_bake({"--emit", "transforms", "--triangles", "3000", "--lods",
                                            "1500,800", "--set", "budget.max_triangles=3000"}),
                                 folder.path());
  EXPECT_LE(report.at("triangle_count").integer(), 3000);
  EXPECT_FALSE(report.at("exact_shards").boolean());
  EXPECT_LE(report.at("lods").at(1).at("triangle_count").integer(), 800);
  EXPECT_GT(report.at("lods").at(1).at("max_deviation").number(),
            report.at("max_deviation").number());
  EXPECT_EQ(report.at("files").at("lod2").text(), "vase.lod2.obj");
  const auto files = contents_of(folder.path());
  EXPECT_EQ(files.at("out/vase.transforms.csv"), files.at("plain/vase.transforms.csv"));
  EXPECT_EQ(run_shatter({"verify", "out/vase.json"}, folder.path()).exit_code, 0);
}

TEST(LightBakes, RefuseBudgetsThatCannotBeMetOrMakeNoSense) {
  const ScratchFolder folder;
  const Finished tiny = run_shatter(vase_bake({"--triangles", "20"}), folder.path());
  EXPECT_EQ(tiny.exit_code, 4);
  EXPECT_THAT(tiny.err, HasSubstr("the least that keeps"));
  for (const char* lods : {"500,900", "0", "9,8,7,6,5,4,3", "many"})
    EXPECT_EQ(run_shatter(vase_bake({"--lods", lods}), folder.path()).exit_code, 2) << lods;
  EXPECT_TRUE(contents_of(folder.path()).empty());
}

TEST(LightBakes, CullingHalvesAWallThatMostlyStands) {
  const ScratchFolder folder;
  const std::string wall = source_path("samples/scenes/brick_wall.toml");
  const Value plain = report_of({"bake", wall, "--frames", "60"}, folder.path());
  const Value culled = report_of({"bake", wall, "--frames", "60", "--cull"}, folder.path());
  EXPECT_LT(2 * culled.at("triangle_count").integer(), plain.at("triangle_count").integer());
  EXPECT_EQ(culled.at("shard_count"), plain.at("shard_count"));
  EXPECT_LT(culled.at("max_deviation").number(), 1e-5);
}

TEST(Fit, GivesUpNothingForABudgetThatIsMet) {
  const ScratchFolder folder;
  const Value report =
      report_of(vase_bake({"--fit", "--set", "budget.max_png_bytes=999999"}), folder.path());
  EXPECT_EQ(report.find("before_fit"), nullptr);
  EXPECT_EQ(report.at("fps").integer(), 60);
}

TEST(Fit, MeetsTheBudgetInEachEncodingAndSaysWhatItCost) {
  const ScratchFolder folder;
  for (const std::string encoding : {"dense", "keyed", "direct", "classic"}) {
    SCOPED_TRACE(encoding);
    const Value plain = report_of(vase_bake({"--encoding", encoding}), folder.path());
    const std::int64_t limit = plain.at("png_bytes").integer() * 6 / 10;
    const Value fitted =
        report_of(vase_bake({"--encoding", encoding, "--fit", "--emit", "sheet", "--set",
                             fmt::format("budget.max_png_bytes={}", limit)}),
                  folder.path());
    EXPECT_LE(fitted.at("png_bytes").integer(), limit);
    EXPECT_GT(fitted.at("png_bytes").integer(), 0.7 * static_cast<double>(limit));
    EXPECT_EQ(fitted.at("before_fit").at("fps").integer(), 60);
    EXPECT_EQ(fitted.at("frame_count").integer(), 2 * fitted.at("fps").integer() + 1);
    EXPECT_THAT(fitted.at("warnings").items().back().text(), HasSubstr("to fit, the texture has"));
    if (encoding == "classic") continue;
    EXPECT_LE(fitted.at("max_error").number(), fitted.at("tolerance").number());
  }
}

TEST(Fit, MeetsTheLongestSideAndRefusesTheHopeless) {
  const ScratchFolder folder;
  const Value report = report_of(
      vase_bake({"--encoding", "direct", "--fit", "--max-texture-size", "64"}), folder.path());
  EXPECT_LE(report.at("texture_size").at(1).integer(), 64);
  const Finished hopeless =
      run_shatter(vase_bake({"--fit", "--set", "budget.max_png_bytes=100"}), folder.path());
  EXPECT_EQ(hopeless.exit_code, 4);
  EXPECT_THAT(hopeless.err, HasSubstr("does not fit even at 10 frames a second"));
}

}  // namespace
}  // namespace shatter::testing
