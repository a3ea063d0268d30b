// Whole bakes, read back from their files: new ones, and stored ones that must play for ever.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "encode/player.h"
#include "encode/saved_bake.h"
#include "encode/shader_source.h"
#include "end_to_end/program.h"

namespace shatter::testing {
namespace {

TEST(Baked, TheEmittedFilesPlayTheSimulationOnOpenGl) {
  const ScratchFolder out;
  for (const std::string encoding : {"dense", "keyed", "classic", "direct"}) {
    report_of({"bake", source_path("samples/cube.obj"), "--shards", "12", "--frames", "80",
               "--encoding", encoding, "--emit", "transforms", "-o", out.path()});
    const SavedBake bake(out.path(), "cube");
    const GpuPlayer gpu = bake.own_shader();
    double error = 0;
    for (int frame = 0; frame < 80; ++frame) {
      const auto played = gpu.play(bake.vertices, frame / 60.0);
      for (std::size_t v = 0; v < played.size(); ++v) {
        error =
            std::max(distance(to_double(played[v].position), bake.true_position(v, frame)), error);
      }
    }
    EXPECT_NEAR(error, bake.manifest.at("max_error").number(), 5e-6) << encoding;
    EXPECT_LE(error, encoding == "classic" ? 0.05 : 0.001) << encoding;
  }
}

TEST(Baked, AFallingBlockShowsNoCrackUntilItLands) {
  const ScratchFolder out;
  const std::string recipe =
      out.write("drop.toml", "input = '" + source_path("samples/cube.obj") + R"('
    [simulation]
    frames = 40
    ground = -4
    spin = [40, 90, 20]
    [bonds])");
  for (const char* encoding : {"dense", "keyed", "direct"}) {
    report_of({"bake", recipe, "--encoding", encoding, "--emit", "transforms", "-o", out.path()});
    const SavedBake bake(out.path(), "drop");
    const GpuPlayer gpu = bake.own_shader();
    for (const double frame : {0.5, 7.0, 20.3, 39.0}) {
      const auto played = gpu.play(bake.vertices, frame / 60);
      std::map<std::array<float, 3>, Vec3f> places;
      for (std::size_t v = 0; v < played.size(); ++v) {
        const auto& [x, y, z] = bake.vertices[v].position;
        ASSERT_EQ(places.try_emplace({x, y, z}, played[v].position).first->second,
                  played[v].position);
      }
      EXPECT_LT(places.size(), played.size() / 4);
    }
    EXPECT_GT(distance(bake.true_position(0, 39), bake.true_position(0, 0)), 1);
  }
}

/// The stored bakes have chunks that split, and in the end every shard shrinks away. The dense and
/// the keyed one hide their cracks.
void expect_stored_bake_plays(const SavedBake& bake, const GpuPlayer& gpu) {
  const Player cpu(bake.animation);
  const double allowed = bake.manifest.at("max_error").number() + 5e-6;
  std::map<std::string, int> seen;
  for (int frame = 0; frame < bake.animation.frame_count; ++frame) {
    const auto played = gpu.play(bake.vertices, 1.0 * frame / bake.animation.fps);
    for (std::size_t v = 0; v < played.size(); ++v) {
      const Vec3 at = to_double(played[v].position);
      const PlayedPose pose = cpu.pose(bake.clip.roles[v].shard, frame);
      if (cpu.hides(crack_at(bake.clip.roles[v].u), frame)) {
        ++seen["hidden"];
        continue;
      }
      ASSERT_LT(distance(at, pose.place(to_double(bake.vertices[v].position))), 5e-6);
      ++seen[pose.scale == 1 ? "whole" : "shrunk"];
      ASSERT_TRUE(pose.scale < 1 || distance(at, bake.true_position(v, frame)) <= allowed);
    }
  }
  EXPECT_EQ(seen.size(), bake.animation.encoding == Encoding::classic ? 2 : 3);
  EXPECT_GT(seen["whole"], seen["shrunk"]);
}

TEST(Baked, StoredBakesStillPlay) {
  const std::string folder = source_path("tests/encode/stored");
  for (const std::string_view encoding : encoding_names) {
    SCOPED_TRACE(encoding);
    const SavedBake bake(folder, std::string(encoding));
    expect_stored_bake_plays(bake, {vertex_shader(bake.animation), bake.animation.image});
    const Player player(bake.animation);
    EXPECT_EQ(player.pose(4, 23).scale, 0);
    EXPECT_EQ(player.hides(8, 0), encoding != "classic");
    const Finished verified = run_shatter({"verify", fmt::format("{}.json", encoding)}, folder);
    EXPECT_EQ(verified.exit_code, 0) << verified.err;
  }
}

}  // namespace
}  // namespace shatter::testing
