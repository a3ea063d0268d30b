#include <gmock/gmock.h>

#include "base/base64.h"
#include "emit/dust.h"
#include "emit/engines/shader_port.h"
#include "emit/gltf/gltf.h"
#include "emit/gltf/joint_keys.h"

namespace shatter {
namespace {

template <typename PoseAt>
Tracks lone_track(int frame_count, PoseAt pose_at) {
  Tracks tracks{.frame_count = frame_count, .shard_count = 1};
  for (int frame = 0; frame < frame_count; ++frame) tracks.poses.push_back(pose_at(frame));
  return tracks;
}

/// Rounds to the 11 significant bits of a half float.
double as_half(double value) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return std::ldexp(std::nearbyint(fraction * 2048), exponent - 11);
}

/// A right triangle in the plane z = `z`, facing up Z, as a cut face on `crack`.
ShardMesh cut_triangle(float side, float z, Index crack) {
  ShardMesh mesh{.positions = {{0, 0, z}, {side, 0, z}, {0, side, z}}, .triangles = {{0, 1, 2}}};
  for (Index k = 0; k < 3; ++k)
    mesh.vertices.push_back({.position = k, .interior = true, .crack = crack});
  return mesh;
}

}  // namespace

TEST(Lookup, SurvivesHalfFloatsAndAFlipOfV) {
  for (Index number = 0; number < 131'072; ++number) {
    const Vec2f uv = packed_lookup(number);
    ASSERT_EQ(as_half(uv.x), uv.x);
    ASSERT_EQ(as_half(uv.y), uv.y);
    ASSERT_EQ(as_half(1 - uv.y), 1 - uv.y);
    ASSERT_LT(uv.y, 0.5F);
    const auto column = static_cast<Index>(256 * uv.x);
    ASSERT_EQ(column % 256 + 256 * static_cast<Index>(256 * uv.y) + column / 256 * 32'768, number);
  }
}

TEST(JointKeys, SteadyMotionThatStopsNeedsOnlyItsEnds) {
  const Tracks tracks = lone_track(200, [](int frame) {
    return Pose{{0.1 * std::min(frame, 77), 0, 0}, {}};
  });
  const JointKeys keys = joint_keys(tracks, {1}, 1e-3).at(0);
  EXPECT_THAT(keys.translation, ::testing::ElementsAre(0, 77));
  EXPECT_THAT(keys.rotation, ::testing::ElementsAre(0));
}

TEST(JointKeys, AParabolaGetsAKeyWhereItsSagReachesTheTolerance) {
  // Halfway between keys n frames apart, y = frame^2 is n^2 / 4 from the chord.
  const Tracks tracks = lone_track(31, [](int frame) {
    return Pose{{0, 1.0 * frame * frame, 0}, {}};
  });
  EXPECT_THAT(joint_keys(tracks, {1}, 26).at(0).translation, ::testing::ElementsAre(0, 10, 20, 30));
}

TEST(JointKeys, WholeTurnsAreNotLost) {
  const Tracks tracks = lone_track(121, [](int frame) {
    return Pose{{}, rotation_about({0, 1, 0}, radians(6.0 * frame))};
  });
  const std::vector<int> keys = joint_keys(tracks, {1}, 0.01).at(0).rotation;
  EXPECT_EQ(keys.back(), 120);
  EXPECT_LT(keys.size(), 20U);
  for (std::size_t k = 1; k < keys.size(); ++k) EXPECT_LT(keys[k] - keys[k - 1], 30);
}

TEST(Dust, GoesByAreaToTheFacesThatPartAndIsSortedByTime) {
  ShardMeshes meshes{.shards = {cut_triangle(2, 0, 0), cut_triangle(1, 1, 1), cut_triangle(5, 2, 2),
                                cut_triangle(5, 3, no_index)}};
  for (ShardVertex& vertex : meshes.shards[3].vertices) vertex.interior = false;
  const std::array crack_frames{30, 15, 100};
  const PointTable dust =
      dust_points(meshes, crack_frames, {.frame_count = 100, .fps = 60}, 5000, 1);

  ASSERT_EQ(dust.rows(), 5000U);
  const auto value = [&](std::size_t row, const char* name) {
    return dust.number(row, dust.column(name));
  };
  std::size_t early = 0;
  while (value(early, "time") == 0.25F) ++early;
  EXPECT_NEAR(static_cast<double>(early), 1000, 100);
  for (std::size_t row = 0; row < dust.rows(); ++row) {
    ASSERT_EQ(value(row, "time"), row < early ? 0.25F : 0.5F);
    ASSERT_EQ(value(row, "shard"), row < early ? 1 : 0);
    ASSERT_EQ(value(row, "z"), value(row, "shard"));
    ASSERT_EQ(value(row, "nz"), 1);
  }
}

TEST(ShaderPort, PassesTheTextureOnlyToFunctionsThatNeedIt) {
  EXPECT_EQ(with_texture_parameter("int a() { return shatterSize().x; }  // a(\n"
                                   "int b(int n) { return n; }\n"
                                   "int c(int n) { return b(n) + a(); }\n",
                                   "T"),
            "int a(T shatterTexture) { return shatterSize(shatterTexture).x; }  // a(\n"
            "int b(int n) { return n; }\n"
            "int c(T shatterTexture, int n) { return b(n) + a(shatterTexture); }\n");
}

TEST(ShaderPort, RenamesWholeWordsAndMakesOnlyGlobalConstantsStatic) {
  EXPECT_EQ(to_hlsl("const vec3 mixed = mix(a, b, c); void f() { const ivec2 p; }"),
            "static const float3 mixed = lerp(a, b, c); void f() { const int2 p; }");
}

TEST(ShaderPort, DoesNotFillSlotsInsideValues) {
  EXPECT_EQ(fill_slots("@A@ @B@", {{"@A@", "@B@"}, {"@B@", "@A@"}}), "@B@ @A@");
}

TEST(Base64, MatchesTheVectorsOfItsStandard) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("foob"), "Zm9vYg==");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(to_base64("foobar"), "Zm9vYmFy");
}

}  // namespace shatter
