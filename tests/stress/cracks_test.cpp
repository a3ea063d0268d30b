#include <gmock/gmock.h>

#include "base/parallel.h"
#include "fracture/cutting.h"
#include "stress/bars.h"
#include "stress/stress.h"

namespace shatter::testing {
namespace {

constexpr std::array crack_policies{CrackPolicy::plane, CrackPolicy::erode};

Fracture broken(const StressSubject& subject, const StressOptions& options, int shards) {
  Warnings warnings;
  StressCut cut = stress_cut(subject, options, shards, Random(1), warnings);
  if (cut.regions.items.empty()) return unbroken({Mesh{*subject.surface}});
  Fracture fracture = cut_once(Mesh{*subject.surface}, std::move(cut.regions), cut.min_volume);
  expect_partition(fracture, 1e-6);
  return fracture;
}

Surface cut_faces(const Fracture& fracture) {
  Surface faces;
  for (const Shard& shard : fracture.shards) {
    for (std::size_t triangle = 0; triangle < shard.piece.origins.size(); ++triangle) {
      if (!shard.piece.origins[triangle].is_cut()) continue;
      const auto [a, b, c] = shard.piece.surface.corners(triangle);
      append(faces, {{a, b, c}, {{0, 1, 2}}});
    }
  }
  return faces;
}

TEST(StressCracks, PartAPulledBarAtItsNotchAlongAnyAxis) {
  for (const Mat3& frame : bar_frames) {
    for (const Mesher mesher : {Mesher::voxel, Mesher::delaunay}) {
      for (const CrackPolicy policy : crack_policies) {
        SCOPED_TRACE(::testing::PrintToString(std::array{static_cast<int>(&frame - &bar_frames[0]),
                                                         static_cast<int>(mesher),
                                                         static_cast<int>(policy)}));
        const Surface bar = in_frame(notched_bar(), frame);
        StressOptions options = end_load({1e5, 0, 0}, 0.04, frame);
        options.mesher = mesher;
        options.policy = policy;
        const Fracture fracture = broken({&bar}, options, 2);
        ASSERT_EQ(fracture.shards.size(), 2);
        const Box crack = bounds_of(in_frame(cut_faces(fracture), transposed(frame)).positions);
        EXPECT_GT(crack.min.x, 0.1);
        EXPECT_LT(crack.max.x, 0.4);
      }
    }
  }
}

TEST(StressCracks, AreExactlyFlatByThePlanePolicy) {
  const Surface bar = plain_bar();
  StressOptions options = end_load({}, 0.04);
  options.loads[0].torque = {1e4, 0, 0};
  const Surface faces = cut_faces(broken({&bar}, options, 2));
  Vec3 widest;
  for (std::size_t t = 0; t < faces.triangles.size(); ++t) {
    if (length(faces.area_vector(t)) > length(widest)) widest = faces.area_vector(t);
  }
  const Plane plane = plane_through(faces.positions.at(0), normalized(widest));
  for (const Vec3& position : faces.positions) ASSERT_NEAR(plane.height_of(position), 0, 1e-6);
  EXPECT_NEAR(std::abs(plane.normal.x), std::sqrt(0.5), 0.1);
}

TEST(StressCracks, CutOnlyTheLimbThatTheyStartIn) {
  const Surface fork = prism(
      {{-1, 0}, {0.9, 0}, {0.9, 0.2}, {-0.8, 0.2}, {-0.8, 0.3}, {1, 0.3}, {1, 0.5}, {-1, 0.5}},
      0.2);
  for (const CrackPolicy policy : crack_policies) {
    StressOptions options = end_load({0, 1e4, 0}, 0.05);
    options.policy = policy;
    const Fracture fracture = broken({&fork}, options, 2);
    ASSERT_EQ(fracture.shards.size(), 2);
    EXPECT_GT(bounds_of(cut_faces(fracture).positions).min.y, 0.2);
  }
}

TEST(StressCracks, GoThroughARingTwiceToPartIt) {
  const Surface ring = lumpy_ring(8);
  const Box box = bounds_of(ring.positions);
  const Zone left{Box{{-9, -9, -9}, {box.min.x + 0.2, 9, 9}}};
  const Zone right{Box{{box.max.x - 0.2, -9, -9}, {9, 9, 9}}};
  for (const CrackPolicy policy : crack_policies) {
    const StressOptions options{.element_size = 0.14,
                                .fixed = {left},
                                .loads = {{.zone = right, .force = {1e7, 0, 0}}},
                                .policy = policy};
    EXPECT_EQ(broken({&ring}, options, 2).shards.size(), 2);
  }
}

TEST(StressCracks, KeepToWholeVoxelsWhenBlocky) {
  const Surface bar = notched_bar(0.1);
  for (const CrackPolicy policy : crack_policies) {
    StressOptions options = end_load({1e5, 0, 0}, 0.05);
    options.policy = policy;
    options.faces = CrackFaces::blocky;
    const Fracture fracture = broken({&bar}, options, 2);
    ASSERT_EQ(fracture.shards.size(), 2);
    const double voxels = fracture.shards[0].mass.volume / std::pow(0.05, 3);
    EXPECT_NEAR(voxels, std::round(voxels), 1e-3);
  }
}

TEST(StressCracks, StopAtTheCountOrAtTheStrength) {
  const Surface bar = plain_bar();
  StressOptions options = end_load({0, -1000, 0}, 0.05);
  Warnings warnings;
  EXPECT_TRUE(stress_cut({&bar}, options, 8, Random(1), warnings).regions.items.empty());
  EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("its strength 3 MPa")));

  // Once it is off the wall, the bar bends under its inertia alone, and so at most a fifth as much.
  options.loads[0].force.y = -4000;
  EXPECT_EQ(broken({&bar}, options, 8).shards.size(), 2);
  options.loads[0].force.y = -1e7;
  EXPECT_EQ(broken({&bar}, options, 3).shards.size(), 3);
}

TEST(StressCracks, BreakAFreeBarWhereItIsStruck) {
  const Surface bar = plain_bar();
  const StressSubject struck{
      .surface = &bar, .impact = StressImpact{{0, 0.2, 0}, {0, -100, 0}}, .is_shard = true};
  const Fracture fracture = broken(struck, {}, 2);
  ASSERT_EQ(fracture.shards.size(), 2);
  EXPECT_NEAR(fracture.bonds.at(0).centre.x, 0, 0.25);
}

TEST(StressCracks, LeaveAShardWholeThatTheLoadsMiss) {
  const Surface shard = box_surface({{-0.2, 0, 0}, {0.2, 0.2, 0.001}});
  EXPECT_EQ(
      broken({.surface = &shard, .is_shard = true}, end_load({1e9, 0, 0}, 0.05), 4).shards.size(),
      1);
}

TEST(StressCracks, LoseNothingOfACurvedBodyInManyPiecesOnAnyThreads) {
  const Surface ring = lumpy_ring(8);
  for (const CrackPolicy policy : crack_policies) {
    const StressOptions options{
        .mesher = Mesher::delaunay,
        .element_size = 0.16,
        .loads = {{.zone = {Box{{-9, 0, -9}, {9, 9, 0}}}, .force = {0, -1e10, 0}}},
        .policy = policy};
    std::array<std::vector<Vec3>, 2> pivots;
    for (int threads = 1; threads <= 2; ++threads) {
      with_threads(threads, [&] {
        for (const Shard& shard : broken({&ring}, options, 6).shards) {
          pivots[threads - 1].push_back(shard.mass.centre);
        }
      });
    }
    EXPECT_EQ(pivots[0].size(), 6);
    EXPECT_EQ(pivots[0], pivots[1]);
  }
}

TEST(StressSites, CrowdWhereTheStressIs) {
  const Surface bar = notched_bar();
  StressOptions options = end_load({1e5, 0, 0}, 0.04);
  options.policy = CrackPolicy::voronoi;
  const Fracture fracture = broken({&bar}, options, 100);
  const auto near_notch = std::ranges::count_if(fracture.shards, [](const Shard& shard) {
    return std::abs(shard.mass.centre.x - 0.25) < 0.1;
  });
  // That is a twelfth of the volume.
  EXPECT_GT(near_notch, 25);
}

}  // namespace
}  // namespace shatter::testing
