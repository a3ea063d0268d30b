// What the released program wrote, with what today's program writes and reads.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "encode/player.h"
#include "encode/saved_bake.h"
#include "encode/shader_source.h"
#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

const std::string released = source_path("tests/release/stored/0.1.0/bakes");
const std::vector<std::string> bakes{"dense", "keyed", "classic", "dense_hidden", "keyed_hidden"};

TEST(Release, ItsBakesAndItsFractureVerifyAndPreview) {
  std::vector<std::string> names = bakes;
  names.emplace_back("cut.shards");
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    const std::string manifest = fmt::format("{}/{}.json", released, name);
    const Finished verified = run_shatter({"verify", manifest});
    EXPECT_EQ(verified.exit_code, 0) << verified.err;

    const ScratchFolder out;
    report_of({"preview", manifest, "--width", "64", "-o", out.path()});
    EXPECT_EQ(contents_of(out.path()).size(), name == "cut.shards" ? 1 : 3);
    EXPECT_TRUE(
        read_bytes(fmt::format("{}/{}.sheet.png", out.path(), name)).starts_with("\x89PNG"));
  }
}

TEST(Release, ItsTexturesPlayInTodaysShaderAsInItsOwn) {
  for (const std::string& name : bakes) {
    SCOPED_TRACE(name);
    const SavedBake bake(released, name);
    const std::string today = vertex_shader(bake.animation);
    for (const Upload upload : {Upload{}, Upload{.top_row_first = true, .srgb = true}}) {
      const GpuPlayer gpu(today, bake.animation.image, upload);
      EXPECT_LE(bake.error_on(gpu), bake.manifest.at("max_error").number() + 5e-6);
    }
    EXPECT_LT(bake.difference_between(today, bake.shader()), 5e-6);
    EXPECT_EQ(Player(bake.animation).hides(0, 0), name.ends_with("hidden"));
  }
}

TEST(Release, TodaysTexturesPlayInItsShader) {
  const std::string shader = read_bytes(released + "/dense.vert");
  const ScratchFolder out;
  for (const char* encoding : {"dense", "keyed"}) {
    // The second tolerance needs numbers of three bytes.
    for (const auto& [hidden, tolerance] : {std::pair{false, 1e-3}, std::pair{true, 2e-5}}) {
      SCOPED_TRACE(fmt::format("{} to {}", encoding, tolerance));
      report_of({"bake", released + "/recipe.toml", "--encoding", encoding, "--tolerance",
                 fmt::format("{}", tolerance), "--set",
                 fmt::format("output.hide_cracks={}", hidden), "-o", out.path()});
      const SavedBake bake(out.path(), "recipe");
      EXPECT_LE(bake.error_on({shader, bake.animation.image}), tolerance + 5e-6);
      EXPECT_LT(bake.difference_between(bake.shader(), shader), 5e-6);
    }
  }
}

}  // namespace
}  // namespace shatter::testing
