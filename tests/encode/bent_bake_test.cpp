// Whole bakes of a bar that bends, read back from their files.

#include <gtest/gtest.h>

#include "encode/bent_bar.h"
#include "encode/saved_bake.h"
#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

Arguments sagging_bar(const ScratchFolder& out, const Arguments& flags) {
  Arguments words{"bake", source_path("tests/encode/sagging_bar.toml"), "-o", out.path()};
  words.insert(words.end(), flags.begin(), flags.end());
  return words;
}

void expect_bent_and_closed(const SavedBake& bake, std::span<const GpuVertex> vertices) {
  EXPECT_TRUE(bake.manifest.at("bends").boolean());
  EXPECT_LE(bake.manifest.at("max_error").number(), bake.manifest.at("tolerance").number());
  const GpuPlayer gpu = bake.own_shader();
  double farthest = 0;
  for (double frame = 0; frame < bake.animation.frame_count; frame += 1.3) {
    const auto played = gpu.play(vertices, frame / bake.animation.fps);
    ASSERT_LT(widest_gap(vertices, played), 1e-5) << frame;
    for (std::size_t v = 0; v < played.size(); ++v) {
      const double moved = distance(to_double(played[v].position), to_double(vertices[v].position));
      ASSERT_TRUE(frame > 0 || vertices[v].uv.x > 0 || moved == 0);
      if (vertices[v].uv.x <= 0) farthest = std::max(farthest, moved);
    }
  }
  EXPECT_GT(farthest, 0.2);
}

TEST(BentBake, StaysClosedWithEachFeature) {
  for (Arguments flags :
       std::vector<Arguments>{{"--encoding", "direct", "--set", "output.hide_cracks=true"},
                              {"--encoding", "keyed", "--set", "rebuild.duration=0.5"},
                              {"--cull"},
                              {"--triangles", "140"}}) {
    SCOPED_TRACE(flags.back());
    const ScratchFolder out;
    flags.insert(flags.end(), {"--emit", "transforms"});
    report_of(sagging_bar(out, flags));
    const SavedBake bake(out.path(), "sagging_bar");
    expect_bent_and_closed(bake, bake.vertices);
    EXPECT_EQ(bake.manifest.at("triangle_count").integer(), bake.clip.model.triangles.size());
    EXPECT_EQ(run_shatter({"verify", "sagging_bar.json"}, out.path()).exit_code, 0);
  }
}

TEST(BentBake, VariantsBendTheMeshThatTheyShare) {
  const ScratchFolder out;
  report_of(sagging_bar(out, {"--variants", "2", "--emit", "transforms"}));
  const SavedBake second(out.path(), "sagging_bar.v2");
  EXPECT_EQ(second.manifest.at("files").at("obj").text(), "sagging_bar.obj");
  expect_bent_and_closed(second, second.vertices);
}

TEST(BentBake, BareLaminatedGlassIsClearSoThatItsCracksShow) {
  for (const std::string material : {"laminated_glass", "glass"}) {
    const ScratchFolder out;
    report_of(sagging_bar(out, {"--set", "material.base='" + material + "'", "--frames", "3"}));
    const std::string obj = read_bytes(out.path() + "/sagging_bar.obj");
    EXPECT_EQ(obj.find("usemtl clear") != std::string::npos, material != "glass");
  }
}

TEST(BentBake, TheBytesDoNotDependOnTheThreads) {
  const ScratchFolder one;
  const ScratchFolder many;
  report_of(sagging_bar(one, {"--threads", "1", "--emit", "glb,skinned,final"}));
  report_of(sagging_bar(many, {"--threads", "4", "--emit", "glb,skinned,final"}));
  EXPECT_EQ(contents_of(one.path()), contents_of(many.path()));
}

TEST(BentBake, ClassicIsRefusedAndNothingIsWritten) {
  const ScratchFolder out;
  const Finished refused = run_shatter(sagging_bar(out, {"--encoding", "classic"}));
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_NE(refused.err.find("cannot play bonds that bend"), std::string::npos);
  EXPECT_TRUE(contents_of(out.path()).empty());
}

TEST(BentBake, ABarThatHoldsIsWrittenAsABrittleOneIs) {
  const ScratchFolder ductile;
  const ScratchFolder brittle;
  const std::string strong = "material.strength=250e6";
  report_of(sagging_bar(ductile, {"--set", strong}));
  report_of(sagging_bar(brittle, {"--set", strong, "--set", "material.ductility=0"}));
  auto files = contents_of(ductile.path());
  files["sagging_bar.json"] = contents_of(brittle.path()).at("sagging_bar.json");  // The recipe.
  EXPECT_EQ(files, contents_of(brittle.path()));
}

}  // namespace
}  // namespace shatter::testing
