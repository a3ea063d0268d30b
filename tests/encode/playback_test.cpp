// The emitted shader, on real OpenGL, against motion that is known in closed form.

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <set>

#include "base/parallel.h"
#include "encode/motion.h"
#include "encode/player.h"
#include "encode/shader_source.h"
#include "scene/cracks.h"
#include "shatter/error.h"

namespace shatter::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Property;
using ::testing::Throws;

constexpr double float_slack = 5e-6;  // Of single precision, for points within a few metres.

GpuPlayer on_gpu(const Encoded& encoded) {
  return {vertex_shader(encoded.animation), encoded.animation.image};
}

double gap(const GpuResult& played, const Vec3& wanted) {
  return distance(to_double(played.position), wanted);
}

auto is_error(ErrorKind kind, const std::string& words) {
  return Throws<Error>(
      AllOf(Property(&Error::kind, kind), Property(&Error::what, HasSubstr(words))));
}

std::string encoding_name(const ::testing::TestParamInfo<Encoding>& info) {
  return std::string(name_of(info.param));
}

using AnyEncoding = ::testing::TestWithParam<Encoding>;
using BoundedEncoding = ::testing::TestWithParam<Encoding>;
using PackedEncoding = ::testing::TestWithParam<Encoding>;
INSTANTIATE_TEST_SUITE_P(, AnyEncoding,
                         ::testing::Values(Encoding::dense, Encoding::keyed, Encoding::classic,
                                           Encoding::direct),
                         encoding_name);
INSTANTIATE_TEST_SUITE_P(, BoundedEncoding,
                         ::testing::Values(Encoding::dense, Encoding::keyed, Encoding::direct),
                         encoding_name);
INSTANTIATE_TEST_SUITE_P(, PackedEncoding, ::testing::Values(Encoding::dense, Encoding::keyed),
                         encoding_name);

TEST_P(AnyEncoding, ReportsTheErrorThatOpenGlShowsHoweverItIsUploaded) {
  CubeRow row(7, 70, {0.3, -2, 1});
  row.scatter(1);
  const Encoded encoded = row.encoded({GetParam()});
  EXPECT_LE(encoded.max_error, GetParam() == Encoding::classic ? 0.03 : 0.001);
  GpuPlayer gpu = on_gpu(encoded);
  for (const Upload upload : {Upload{false, false}, {true, false}, {false, true}, {true, true}}) {
    if (upload.srgb && GetParam() == Encoding::direct) continue;  // It has to be told.
    gpu.upload(encoded.animation.image, upload);
    EXPECT_NEAR(row.error_on(gpu), encoded.max_error, float_slack)
        << "top row first " << upload.top_row_first << ", sRGB " << upload.srgb;
  }
}

TEST_P(AnyEncoding, StartsExactlyIntactAndHoldsBothEnds) {
  CubeRow row(5, 30, {0.1, 0.2, 0.3});
  row.scatter(2);
  const Encoded encoded = row.encoded({GetParam()});
  const GpuPlayer gpu = on_gpu(encoded);
  const auto before = gpu.play(row.vertices, -3);
  const auto start = gpu.play(row.vertices, 0);
  const auto after = gpu.play(row.vertices, 1e6);
  for (std::size_t v = 0; v < row.vertices.size(); ++v) {
    EXPECT_EQ(before[v].position, row.vertices[v].position);
    EXPECT_EQ(start[v].position, row.vertices[v].position);
    EXPECT_LE(gap(after[v], row.true_position(v, 29)), encoded.max_error + float_slack);
    const Vec3 normal = rotate(row.tracks.pose(29, static_cast<Index>(v / 8)).rotation, {0, 0, 1});
    EXPECT_LT(distance(to_double(after[v].normal), normal), 0.02);
  }
}

TEST_P(AnyEncoding, BlendsLikeTheCpuDecoderAndStaysInTightBounds) {
  CubeRow row(3, 12);
  row.tracks.fps = 8;  // Nearly a hundred degrees a frame.
  row.scatter(3);
  const Encoded encoded = row.encoded({GetParam()});
  const GpuPlayer gpu = on_gpu(encoded);
  const Player cpu(encoded.animation);
  Box reached;
  for (int tenths = 0; tenths < 120; ++tenths) {
    const auto played = gpu.play(row.vertices, tenths / 80.0);
    for (std::size_t v = 0; v < played.size(); ++v) {
      const PlayedPose pose = cpu.pose(static_cast<Index>(v / 8), tenths / 10.0);
      ASSERT_LT(gap(played[v], pose.place(to_double(row.vertices[v].position))), float_slack);
      reached.add(to_double(played[v].position));
    }
  }
  EXPECT_TRUE(encoded.bounds.contains(reached.min) && encoded.bounds.contains(reached.max));
  EXPECT_LT(length(encoded.bounds.extent()), 1.15 * length(reached.extent()));
}

TEST_P(AnyEncoding, ShrinksShardsToTheirPivots) {
  CubeRow row(2, 21);
  for (int frame = 0; frame < 21; ++frame) {
    row.tracks.scales.push_back(1);
    row.tracks.scales.push_back(std::min(1.0F, static_cast<float>(20 - frame) / 10));
  }
  const Encoded encoded = row.encoded({GetParam()});
  EXPECT_TRUE(encoded.hides_faces);
  const GpuPlayer gpu = on_gpu(encoded);
  for (const auto& [frame, scale] : {std::pair(10.0, 1.0), {12.5, 0.75}, {20.0, 0.0}}) {
    const auto played = gpu.play(row.vertices, frame / 60);
    EXPECT_EQ(played[0].position, row.vertices[0].position);
    EXPECT_LT(gap(played[15], lerp({0.75, 0.25, 0.25}, {1, 0.5, 0.5}, scale)), 0.002);
  }
}

TEST_P(AnyEncoding, PlaysASingleStillFrame) {
  const CubeRow row(1, 1);
  const Encoded encoded = row.encoded({GetParam()});
  EXPECT_LT(encoded.max_error, 1e-15);
  EXPECT_EQ(row.error_on(on_gpu(encoded)), 0);
}

Image resampled(const Image& image, int width, int height) {
  Image result(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::copy_n(image.pixel(x * image.width / width, y * image.height / height), 4,
                  result.pixel(x, y));
    }
  }
  return result;
}

TEST_P(AnyEncoding, TurnsMagentaAndStaysWholeWhenTheTextureIsRuined) {
  CubeRow row(6, 40);
  row.scatter(4);
  const Encoded encoded = row.encoded({GetParam()});
  const Image& image = encoded.animation.image;
  const std::vector<int> magenta{255, 0, 255};
  GpuPlayer gpu = on_gpu(encoded);
  EXPECT_NE(gpu.color_of(row.vertices[0]), magenta);

  Image five_bits = image;  // The least that block compression does.
  for (std::uint8_t& byte : five_bits.rgba)
    byte = static_cast<std::uint8_t>((byte & 248) | byte >> 5);
  for (const Image& ruined : {five_bits, resampled(image, image.width / 2, image.height / 2),
                              resampled(image, image.width, image.height * 2), Image(1, 1)}) {
    gpu.upload(ruined);
    EXPECT_EQ(gpu.color_of(row.vertices[0]), magenta) << ruined.width << " by " << ruined.height;
    EXPECT_EQ(gpu.play(row.vertices, 0.5)[9].position, row.vertices[9].position);
  }
}

TEST_P(AnyEncoding, GivesTheSameBytesOnOneThreadAndTwo) {
  CubeRow row(300, 30);
  row.scatter(5);
  std::array<Encoded, 2> results;
  with_threads(1, [&] { results[0] = row.encoded({GetParam()}); });
  with_threads(2, [&] { results[1] = row.encoded({GetParam()}); });
  EXPECT_TRUE(results[0].animation.image.rgba == results[1].animation.image.rgba);
  EXPECT_EQ(results[0].max_error, results[1].max_error);
  EXPECT_EQ(results[0].bounds.min, results[1].bounds.min);
}

TEST_P(AnyEncoding, NamesASizeThatFitsWhenTheTextureIsTooSmall) {
  CubeRow row(40, 32);
  row.scatter(6);
  const int needed = row.encoded({GetParam()}).animation.image.width;
  EXPECT_THAT(
      [&] {
        (void)row.encoded(
            {GetParam(), {}, GetParam() == Encoding::direct ? needed / 2 : needed - 1});
      },
      is_error(ErrorKind::request, "--max-texture-size " + std::to_string(needed)));
  EXPECT_NO_THROW((void)row.encoded({GetParam(), {}, needed}));
}

TEST_P(PackedEncoding, IsOpaqueWithSidesThatArePowersOfTwo) {
  CubeRow row(11, 50);
  row.scatter(7);
  const Image image = row.encoded({GetParam()}).animation.image;
  EXPECT_TRUE(std::has_single_bit<unsigned>(image.width));
  EXPECT_TRUE(std::has_single_bit<unsigned>(image.height));
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
    ASSERT_EQ(image.rgba[alpha], 255);
}

TEST_P(PackedEncoding, KeepsTheToleranceFarAwayAndWhenItIsTight) {
  CubeRow far(4, 400);
  far.scatter(8, 30, 7);  // Falls over 200 m.
  const Encoded encoded = far.encoded({GetParam()});
  GpuPlayer gpu = on_gpu(encoded);
  EXPECT_LE(far.error_on(gpu), 0.001 + 3e-5);

  // Another texture, with no change of shader.
  CubeRow near(2, 20);
  near.scatter(9);
  gpu.upload(near.encoded({GetParam(), 1e-5}).animation.image);
  EXPECT_LE(near.error_on(gpu), 1e-5 + 1e-6);

  EXPECT_THAT(
      [&] {
        (void)far.encoded({GetParam(), 1e-6});
      },
      is_error(ErrorKind::unmet, "raise --tolerance"));
}

TEST_P(BoundedEncoding, PlaysTheMostShardsThatAreAllowed) {
  CubeRow row(100'000, 3);
  row.scatter(10);
  std::vector<GpuVertex> one_of_each;
  for (std::size_t v = 0; v < row.vertices.size(); v += 8) one_of_each.push_back(row.vertices[v]);
  const auto played = on_gpu(row.encoded({GetParam()})).play(one_of_each, 2.0 / 60);
  for (std::size_t shard = 0; shard < played.size(); ++shard) {
    ASSERT_LE(gap(played[shard], row.true_position(8 * shard, 2)), 0.001) << shard;
  }
}

TEST_P(BoundedEncoding, OpensNoGapInAChunkAtAnyTime) {
  CubeRow row(8, 60);
  row.fall_and_split(30);
  const Encoded encoded = row.encoded({GetParam()});
  const GpuPlayer gpu = on_gpu(encoded);
  EXPECT_LE(row.error_on(gpu), 0.001);
  for (int quarters = 0; quarters < 240; ++quarters) {
    const auto played = gpu.play(row.vertices, quarters / 240.0);
    for (std::size_t v = 4; v + 4 < played.size(); v += 8) {
      const bool parted = v / 8 == 3 && quarters > 4 * 29;
      ASSERT_EQ(played[v].position != played[v + 4].position, parted) << v << " at " << quarters;
      ASSERT_TRUE(encoded.bounds.contains(to_double(played[v].position)));
    }
  }
}

TEST_P(BoundedEncoding, CollapsesACutFaceUntilItsBondBreaks) {
  CubeRow row(8, 60);
  row.fall_and_split(30);
  const Encoded encoded = row.encoded({GetParam(), {}, 4096, true});
  EXPECT_TRUE(encoded.hides_faces);
  const GpuPlayer gpu = on_gpu(encoded);
  const Player cpu(encoded.animation);
  for (const double frame : {0.0, 29.0, 29.1, 59.0}) {
    const auto played = gpu.play(row.vertices, frame / 60);
    for (std::size_t face = 0; face < 16; ++face) {
      const bool shows = face == 0 || face == 15 || ((face == 7 || face == 8) && frame > 29);
      EXPECT_EQ(played[4 * face].position != played[4 * face + 3].position, shows) << face;
      EXPECT_EQ(cpu.hides(crack_at(row.vertices[4 * face].uv.x), frame), !shows) << face;
    }
  }
}

TEST_P(BoundedEncoding, CountsTheRoundingOfFloatsFarFromTheOrigin) {
  for (const double reach : {1500.0, 10'000.0, 40'000.0}) {
    CubeRow row(4, 60, {reach, 0, -reach});
    row.scatter(13);
    Warnings warnings;
    const Encoded encoded =
        encode(row.fracture, row.meshes, row.tracks, earth_gravity, {GetParam()}, warnings);
    const double error = row.error_on(on_gpu(encoded));
    EXPECT_LE(error, encoded.max_error + float_slack) << reach;
    // The row rests on floats already, and half of what is allowed is for rounding it to them.
    EXPECT_GT(error, encoded.max_error / 4) << reach;
    EXPECT_EQ(warnings.empty(), encoded.max_error <= encoded.tolerance) << reach;
    if (reach < 2000) {
      EXPECT_TRUE(warnings.empty());
    } else {
      EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("bake near the origin")));
    }
  }
}

TEST(Srgb, EveryByteSurvivesTheSamplersDecoding) {
  CubeRow row(40, 60);
  row.scatter(12);
  const Encoded encoded = row.encoded({Encoding::dense});
  const std::vector<std::uint8_t>& bytes = encoded.animation.image.rgba;
  ASSERT_EQ(std::set(bytes.begin(), bytes.end()).size(), 256);
  GpuPlayer gpu = on_gpu(encoded);
  for (int frame = 0; frame < 60; ++frame) {
    gpu.upload(encoded.animation.image, {.srgb = false});
    const auto plain = gpu.play(row.vertices, frame / 60.0);
    gpu.upload(encoded.animation.image, {.srgb = true});
    const auto decoded = gpu.play(row.vertices, frame / 60.0);
    for (std::size_t v = 0; v < plain.size(); ++v)
      ASSERT_EQ(plain[v].position, decoded[v].position);
  }
}

TEST(Cracks, ShowWhenABondBreaksOrANeighbourShrinks) {
  CubeRow row(4, 10);
  row.fracture.cracks.push_back({0, 1});
  row.tracks.break_frames = {10, 4, 10};
  row.tracks.scales.assign(40, 1);
  for (int frame = 7; frame < 10; ++frame) row.tracks.scales[row.tracks.slot(frame, 3)] = 0.5;
  EXPECT_THAT(crack_frames(row.fracture, row.tracks), ::testing::ElementsAre(10, 4, 7, 4));
}

TEST(Keyed, StoresSteadyFreeFallInTwoKeys) {
  CubeRow row(1, 120);
  row.move([](Index /*shard*/, const Vec3& pivot, double t) {
    return Pose{pivot + Vec3{1, 6, 0} * t + earth_gravity * (t * t / 2), {}};
  });
  const Image image = row.encoded({Encoding::keyed}).animation.image;
  EXPECT_EQ(image.rgba[4 * (16 + 5)], 2);  // The count in the shard's track.
}

TEST(Keyed, DoesNotCreepBeforeAShardIsHit) {
  CubeRow row(2, 60);
  row.move([](Index /*shard*/, const Vec3& pivot, double t) {
    return Pose{pivot + Vec3{0.05 * std::max(t - 0.5, 0.0), 0, 0}, {}};
  });
  EXPECT_EQ(on_gpu(row.encoded({Encoding::keyed})).play(row.vertices, 0.5)[0].position,
            row.vertices[0].position);
}

TEST(Classic, DecodesByItsPublishedFormula) {
  CubeRow row(5, 20);
  row.scatter(11);
  const Encoded encoded = row.encoded({Encoding::classic});
  const Box& box = encoded.animation.position_box;
  const auto pose_at = [&](std::size_t shard, int frame) {
    const std::uint8_t* b = encoded.animation.image.pixel(2 * frame, 4 - static_cast<int>(shard));
    return Pose{box.min + times_each(box.extent(), {b[0] / 255.0, b[1] / 255.0, b[2] / 255.0}),
                normalized(Quat{b[4] - 128.0, b[5] - 128.0, b[6] - 128.0, b[7] - 128.0})};
  };
  double error = 0;
  for (int frame = 0; frame < 20; ++frame) {
    for (std::size_t v = 0; v < row.vertices.size(); ++v) {
      const Vec3 played = place(pose_at(v / 8, frame), pose_at(v / 8, 0).position,
                                to_double(row.vertices[v].position));
      error = std::max(error, distance(played, row.true_position(v, frame)));
    }
  }
  EXPECT_NEAR(error, encoded.max_error, 1e-12);
  EXPECT_LT(error, length(box.extent()) / 510 + 0.003);
}

}  // namespace
}  // namespace shatter::testing
