#include <gmock/gmock.h>

#include "program.h"

namespace shatter::testing {
namespace {

// A box of 100 x 200 x 300 with no lid, as a tool with Z up would save it in centimetres.
constexpr std::string_view lidless_box =
    "o crate\nv 0 0 0\nv 100 0 0\nv 100 200 0\nv 0 200 0\n"
    "v 0 0 300\nv 100 0 300\nv 100 200 300\nv 0 200 300\n"
    "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

TEST(BrokenMeshes, InspectReportsFaultsAndWritesOnlyWhenAsked) {
  const ScratchFolder folder;
  folder.write("crate.obj", lidless_box);
  const Value report =
      report_of({"inspect", "crate.obj", "--scale", "0.01", "--up", "z"}, folder.path());
  EXPECT_EQ(report.at("open_edges").integer(), 4);
  EXPECT_EQ(report.at("repairs").at(0).at("step").text(), "fill");
  EXPECT_NEAR(report.at("volume").number(), 6, 1e-9);
  EXPECT_NEAR(report.at("centroid").at(1).number(), 1.5, 1e-9);
  EXPECT_THAT(report.at("warnings").items(), ::testing::IsEmpty());
  EXPECT_EQ(contents_of(folder.path()).size(), 1);

  const Finished text =
      run_shatter({"inspect", "crate.obj", "--marks", "--repair", "none"}, folder.path());
  EXPECT_EQ(text.exit_code, 0);
  EXPECT_THAT(text.out, ::testing::HasSubstr("it has 4 open edges"));
  EXPECT_THAT(text.err, ::testing::HasSubstr("--scale 0.01"));
  EXPECT_THAT(read_bytes(folder.path("out/crate.marks.obj")), ::testing::HasSubstr("o open_edges"));
}

TEST(BrokenMeshes, FractureRepairsUnlessForbiddenAndTheManifestSaysHow) {
  const ScratchFolder folder;
  folder.write("crate.obj", lidless_box);
  EXPECT_EQ(run_shatter({"fracture", "crate.obj", "--repair", "none"}, folder.path()).exit_code, 3);
  EXPECT_EQ(run_shatter({"fracture", "crate.obj", "--repair", "glue"}, folder.path()).exit_code, 2);
  EXPECT_EQ(run_shatter({"fracture", "crate.obj", "--objects", "lid"}, folder.path()).exit_code, 2);

  folder.write("crate.toml", "input = \"crate.obj\"\nrepair = \"..fill\"\n[model]\nscale = 0.01\n");
  report_of({"fracture", "crate.toml", "--shards", "8"}, folder.path());
  const Value manifest = read_json(folder.path("out/crate.shards.json"));
  EXPECT_EQ(manifest.at("repairs").at(0).at("step").text(), "fill");
  double volume = 0;
  for (const Value& shard : manifest.at("shards").items()) volume += shard.at("volume").number();
  EXPECT_NEAR(volume, 6, 1e-5);
}

}  // namespace
}  // namespace shatter::testing
