// Playback of bent bonds, on a bar whose motion is known in closed form.

#include <gtest/gtest.h>

#include "base/fail.h"
#include "clips/loop.h"
#include "clips/rebuild.h"
#include "encode/bent_bar.h"
#include "encode/player.h"
#include "scene/drop_frames.h"

namespace shatter::testing {
namespace {

constexpr std::array blending_encodings{Encoding::dense, Encoding::keyed, Encoding::direct};
constexpr double last_second = (BentBar::frame_count - 1) / 60.0;

GpuPlayer player_of(const Encoded& encoded, const Upload& upload = {}) {
  return {vertex_shader(encoded.animation), encoded.animation.image, upload};
}

/// How far apart the true poses have the two sides of a bond's centre, at the worst frame.
double widest_parting(const BentBar& bar, const Tracks& tracks, Index bond) {
  const Bond& joint = bar.fracture.bonds[bond];
  double widest = 0;
  for (int frame = 0; frame < tracks.frame_count; ++frame) {
    const auto side = [&](Index shard) {
      return place(tracks.pose(frame, shard), tracks.pose(0, shard).position, joint.centre);
    };
    widest = std::max(widest, distance(side(joint.shards[0]), side(joint.shards[1])));
  }
  return widest;
}

TEST(Blend, SeamsStayClosedOnOpenGlAndMatchThePlayer) {
  const BentBar bar;
  const ShardMeshes meshes = bar.blended();
  const std::vector<GpuVertex> rest = gpu_vertices(meshes);
  for (const Encoding encoding : blending_encodings) {
    SCOPED_TRACE(name_of(encoding));
    const bool flipped = encoding != Encoding::dense;
    const Encoded encoded = bar.encoded(meshes, {.encoding = encoding, .hide_cracks = flipped});
    EXPECT_LE(encoded.max_error, encoded.tolerance);
    const GpuPlayer gpu = player_of(encoded, {.top_row_first = flipped});
    const Player cpu(encoded.animation);
    for (double frame = 0; frame < BentBar::frame_count; frame += 0.375) {
      const auto played = gpu.play(rest, frame / 60);
      ASSERT_LT(widest_gap(rest, played), 1e-6) << frame;
      const std::vector<PlayedPose> poses = cpu.poses(frame);
      for (std::size_t v = 0; v < rest.size(); ++v) {
        if (cpu.hides(crack_at(rest[v].uv.x), frame)) continue;
        const auto shard = static_cast<Index>(rest[v].uv.y * BentBar::slices);
        const PlayedPose pose = cpu.vertex_pose(shard, rest[v].uv.x, frame, poses);
        const Vec3 at = to_double(played[v].position);
        ASSERT_LT(distance(at, pose.place(to_double(rest[v].position))), 1e-5);
        ASSERT_LT(
            distance(to_double(played[v].normal), rotate(pose.rotation, to_double(rest[v].normal))),
            1e-4);
        ASSERT_TRUE(encoded.bounds.contains(at));
      }
    }
  }
}

TEST(Blend, WithoutItTheSameMotionOpensAGap) {
  const BentBar bar;
  const ShardMeshes meshes = shard_meshes(bar.fracture);
  const std::vector<GpuVertex> rest = gpu_vertices(meshes);
  const GpuPlayer gpu = player_of(bar.encoded(meshes, {}));
  EXPECT_GT(widest_gap(rest, gpu.play(rest, last_second)), BentBar::thickness / 2);
}

TEST(Blend, ARightAngleAtOneBondPlaysAsACurveOfFullThickness) {
  const BentBar bar(4, false);
  const ShardMeshes meshes = bar.blended();
  const std::vector<GpuVertex> rest = gpu_vertices(meshes);
  const auto played = player_of(bar.encoded(meshes, {})).play(rest, last_second);
  constexpr auto half = static_cast<float>(BentBar::thickness / 2);
  std::map<float, Vec3> top, bottom;  // Two of its long edges, by X.
  for (std::size_t v = 0; v < rest.size(); ++v) {
    const auto& [x, y, z] = rest[v].position;
    if (z == half && std::abs(y) == half) (y > 0 ? top : bottom)[x] = to_double(played[v].position);
  }
  std::vector<Vec3> middle;
  for (const auto& [x, at] : top) {
    EXPECT_NEAR(distance(at, bottom.at(x)), BentBar::thickness, 0.03 * BentBar::thickness);
    middle.push_back((at + bottom.at(x)) / 2);
  }
  double total = 0;
  for (std::size_t i = 2; i < middle.size(); ++i) {
    const Vec3 before = middle[i - 1] - middle[i - 2];
    const Vec3 after = middle[i] - middle[i - 1];
    const double degrees =
        std::atan2(-cross(before, after).z, dot(before, after)) * 180 / std::numbers::pi;
    EXPECT_LT(degrees, 20);
    EXPECT_GT(degrees, -2) << "it swings out before it turns";
    total += degrees;
  }
  EXPECT_NEAR(total, 90, 1);
  EXPECT_LT(distance(top.at(0), {0, half, half}), 1e-6);
  EXPECT_LT(distance(top.at(1), {0.5 + half, -0.5, half}), 1e-3);
}

TEST(Blend, AddedTrianglesLeaveEachShardClosedAndItsVolumeTheSame) {
  const BentBar bar;
  const ShardMeshes plain = bar.blended({});
  const ShardMeshes finer = bar.blended();
  for (Index shard = 0; shard < BentBar::slices; ++shard) {
    const ShardMesh& mesh = finer.shards[shard];
    Surface surface;
    for (const Vec3f& position : mesh.positions) surface.positions.push_back(to_double(position));
    for (const auto& [a, b, c] : mesh.triangles) {
      surface.triangles.push_back(
          {mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position});
    }
    EXPECT_TRUE(is_closed(surface));
    EXPECT_NEAR(volume_of(surface) / bar.fracture.shards[shard].mass.volume, 1, 1e-5);
    EXPECT_EQ(mesh.triangles.size() > plain.shards[shard].triangles.size(),
              shard == 4 || shard == 5);
  }
}

TEST(Blend, ABondThatTearsLetsGoWithinAFrame) {
  BentBar bar;
  bar.tracks.break_frames[4] = 12;
  const ShardMeshes meshes = bar.blended();
  const std::vector<GpuVertex> rest = gpu_vertices(meshes);
  const Encoded encoded = bar.encoded(meshes, {});
  const GpuPlayer gpu = player_of(encoded);
  EXPECT_LT(widest_gap(rest, gpu.play(rest, 11 / 60.0)), 1e-6);
  const auto played = gpu.play(rest, 12 / 60.0);
  for (std::size_t v = 0; v < rest.size(); ++v) {
    const auto shard = static_cast<Index>(rest[v].uv.y * BentBar::slices);
    const Vec3 rigid = place(bar.tracks.pose(12, shard), bar.tracks.pose(0, shard).position,
                             to_double(rest[v].position));
    ASSERT_LT(distance(to_double(played[v].position), rigid), encoded.tolerance);
  }
}

TEST(Blend, OneMeshServesMotionsThatBendAndTearElsewhere) {
  const BentBar first(2);
  BentBar second(6);
  second.tracks.break_frames[0] = 19;
  const BlendRules rules{.serves_any_motion = true};
  const std::vector<GpuVertex> rest = gpu_vertices(first.blended(rules));
  const ShardMeshes own = second.blended(rules);
  EXPECT_TRUE(std::ranges::equal(rest, gpu_vertices(own), {}, &GpuVertex::uv, &GpuVertex::uv));
  EXPECT_LT(widest_gap(rest, player_of(second.encoded(own, {})).play(rest, 17.5 / 60)), 1e-6);
}

TEST(Blend, AHiddenCrackShowsWhenItsBondYieldsUnlessItIsMetal) {
  for (const bool is_metal : {false, true}) {
    BentBar bar;
    bar.fracture.parts[0].substance.residual = is_metal ? 1 : 0.2;
    const ShardMeshes meshes = bar.blended();
    const Encoded encoded = bar.encoded(meshes, {.hide_cracks = true});
    const Player player(encoded.animation);
    for (const ShardMesh& mesh : meshes.shards) {
      for (const ShardVertex& vertex : mesh.vertices) {
        const Index crack = crack_at(playback_u(vertex));
        EXPECT_EQ(player.hides(crack, 1), vertex.interior);
        EXPECT_EQ(player.hides(crack, 2), vertex.interior && (is_metal || vertex.crack != 4));
      }
    }
  }
}

TEST(Blend, ClassicRefusesIt) {
  const BentBar bar;
  try {
    std::ignore = bar.encoded(bar.blended(), {.encoding = Encoding::classic});
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::request);
    EXPECT_NE(std::string_view(error.what()).find("bend"), std::string_view::npos);
  }
}

TEST(Blend, ABondThatTearsAsItYieldsIsNoBend) {
  BentBar bar;
  EXPECT_TRUE(has_bends(bar.tracks));
  bar.tracks.break_frames[4] = 2;
  EXPECT_FALSE(has_bends(bar.tracks));
  const Encoded encoded = bar.encoded(bar.blended(), {});
  EXPECT_FALSE(Player(encoded.animation).bends());
  EXPECT_EQ(png_of(encoded.animation),
            png_of(bar.encoded(shard_meshes(bar.fracture), {}).animation));
}

TEST(Blend, DroppedFramesKeepWhenABondYields) {
  BentBar bar;
  bar.tracks.yield_frames[4] = 7;
  const Tracks thinned = drop_frames({bar.tracks}, 2).tracks;
  EXPECT_EQ(thinned.yield_frames[4], 4);
  EXPECT_EQ(thinned.yield_frames[3], thinned.frame_count);
}

TEST(Blend, ARebuildStraightensABarWithoutPartingIt) {
  for (const bool tumbles : {false, true}) {
    const BentBar bar(6, tumbles);
    Motion motion{bar.tracks};
    add_rebuild(motion, bar.fracture, {.enabled = true});
    const Tracks& tracks = motion.tracks;
    EXPECT_LT(widest_parting(bar, tracks, 6), 1e-12);
    EXPECT_EQ(tracks.yield_frames[3], tracks.frame_count);
    for (Index shard = 0; shard < BentBar::slices; ++shard)
      EXPECT_EQ(tracks.pose(tracks.frame_count - 1, shard), tracks.pose(0, shard));
  }
}

TEST(Blend, ALoopCarriesABentBarAsOne) {
  BentBar bar;
  close_loop(bar.tracks, bar.fracture, {"idle", 10, 20}, {});
  EXPECT_LT(widest_parting(bar, bar.tracks, 4), 1e-12);
  for (Index shard = 0; shard < BentBar::slices; ++shard)
    EXPECT_EQ(bar.tracks.pose(20, shard), bar.tracks.pose(10, shard));
}

}  // namespace
}  // namespace shatter::testing
