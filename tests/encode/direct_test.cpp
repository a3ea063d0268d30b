// What is particular to direct textures. playback_test.cpp has what all encodings share.

#include <gmock/gmock.h>

#include "encode/motion.h"
#include "encode/player.h"
#include "encode/shader_source.h"
#include "shatter/error.h"

namespace shatter::testing {
namespace {

std::vector<int> magenta() { return {255, 0, 255}; }

TEST(Direct, PlaysEveryMixOfFeaturesLikeTheCpuEitherWayUp) {
  for (int features = 0; features < 16; ++features) {
    CubeRow row(6, 24, {3, -1, 2});
    row.fall_and_split(9);
    if ((features & 1) == 0) row.tracks.owners.clear();
    for (std::size_t slot = 0; slot < row.tracks.poses.size() && (features & 2) != 0; ++slot) {
      const int frame = static_cast<int>(slot / 6);
      row.tracks.scales.push_back(
          slot % 2 == 0 ? 1 : std::min(1.F, static_cast<float>(std::abs(frame - 17)) / 5));
    }
    const double tolerance = (features & 4) != 0 ? 2e-5 : 1e-3;
    const Encoded encoded = row.encoded({Encoding::direct, tolerance, 4096, (features & 8) != 0});
    const Player cpu(encoded.animation);
    const GpuPlayer gpu(vertex_shader(encoded.animation), encoded.animation.image,
                        {.top_row_first = features % 3 == 0});
    for (int quarters = 0; quarters < 100; ++quarters) {
      const auto played = gpu.play(row.vertices, quarters / 240.0);
      for (std::size_t v = 0; v < played.size(); ++v) {
        const auto shard = static_cast<Index>(v / 8);
        PlayedPose pose = cpu.pose(shard, quarters / 4.0);
        if (quarters % 4 == 0 && quarters < 96 && !row.tracks.scales.empty()) {
          ASSERT_NEAR(pose.scale, row.tracks.scales[row.tracks.slot(quarters / 4, shard)], 2e-5);
        }
        if (cpu.hides(crack_at(row.vertices[v].uv.x), quarters / 4.0)) pose.scale = 0;
        ASSERT_LT(distance(to_double(played[v].position),
                           pose.place(to_double(row.vertices[v].position))),
                  1e-5)
            << "features " << features << ", vertex " << v << ", frame " << quarters / 4.0;
      }
    }
  }
}

TEST(Direct, TurnsASmallShardAboutItsOwnCentreBetweenFrames) {
  CubeRow row(40, 10);
  row.move([](Index /*shard*/, const Vec3& pivot, double t) {
    return Pose{pivot, rotation_about({0, 1, 0}, 60 * t)};
  });
  row.tracks.owners.assign(row.tracks.poses.size(), 0);
  for (std::size_t slot = 40; slot < row.tracks.owners.size(); ++slot)
    row.tracks.owners[slot] = static_cast<Index>(slot % 40);
  const Encoded encoded = row.encoded({Encoding::direct});
  const Vec3 pivot = row.tracks.poses[39].position;
  for (const double frame : {0.5, 4.5}) {
    EXPECT_LT(distance(Player(encoded.animation).pose(39, frame).place(pivot), pivot), 0.001);
  }
}

TEST(Direct, KeepsTheToleranceFarAway) {
  CubeRow far(4, 400);
  far.scatter(8, 30, 7);  // Falls over 200 m.
  const Encoded encoded = far.encoded({Encoding::direct});
  EXPECT_LE(far.error_on({vertex_shader(encoded.animation), encoded.animation.image}), 0.00103);
}

TEST(Direct, StoresNoFramesAfterEverythingHasStopped) {
  CubeRow brief(9, 50);
  CubeRow held(9, 500);
  brief.scatter(1);
  held.scatter(1);
  EXPECT_EQ(brief.encoded({Encoding::direct}).animation.image.rgba.size(),
            held.encoded({Encoding::direct}).animation.image.rgba.size());
}

TEST(Direct, ShowsMagentaUnderSrgbUntilItIsTold) {
  CubeRow row(5, 30);
  row.scatter(2);
  const Encoded encoded = row.encoded({Encoding::direct});
  std::string shader = vertex_shader(encoded.animation);
  EXPECT_EQ(GpuPlayer(shader, encoded.animation.image, {.srgb = true}).color_of(row.vertices[0]),
            magenta());
  shader.replace(shader.find("SRGB = false"), 12, "SRGB = true");
  EXPECT_LE(row.error_on({shader, encoded.animation.image, {.srgb = true}}), 0.001);
}

TEST(Direct, RefusesTheTextureOfAnotherBakeAndAnEditedHeader) {
  CubeRow row(5, 30);
  row.scatter(3);
  const Encoded first = row.encoded({Encoding::direct});
  Encoded second = row.encoded({Encoding::direct, 0.002});
  ASSERT_EQ(first.animation.image.height, second.animation.image.height);
  EXPECT_EQ(
      GpuPlayer(vertex_shader(first.animation), second.animation.image).color_of(row.vertices[0]),
      magenta());
  ++second.animation.image.rgba[4 * 10];
  EXPECT_THROW(Player{second.animation}, Error);
}

}  // namespace
}  // namespace shatter::testing
