#include <gmock/gmock.h>

#include "cut/plane/clip.h"
#include "geometry/measure.h"
#include "geometry/random.h"
#include "geometry/shapes.h"
#include "repair/repair.h"
#include "repair/tangle.h"

namespace shatter {
namespace {

constexpr Box unit_box{{0, 0, 0}, {1, 1, 1}};

Surface crossing_triangles(Index count) {
  Surface surface;
  Random random(count);
  for (Index t = 0; t < count; ++t) {
    for (int k = 0; k < 3; ++k) surface.positions.push_back(random.in_box(unit_box));
    surface.triangles.push_back({3 * t, 3 * t + 1, 3 * t + 2});
  }
  return surface;
}

/// Sheets in nearly one plane that lie partly on each other, and a box with no lid on them.
Surface layered_sheets(Random random) {
  Surface surface = box_surface({{0.2, 0.3, 0}, {0.6, 0.7, 0.4}});
  surface.triangles.resize(10);
  for (int sheet = 0; sheet < 5; ++sheet) {
    const Index first = count_of(surface.positions);
    for (int k = 0; k < 3; ++k) {
      const Vec3 point = random.in_box(unit_box);
      surface.positions.push_back({point.x, point.y, 1e-6 * std::round(2 * point.z)});
    }
    surface.triangles.push_back({first, first + 1, first + 2});
  }
  return surface;
}

TEST(HardMeshes, SlicesOfUnitedSheetsHaveNoCapThatFacesInward) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    RepairReport report;
    const Surface solid =
        repair({layered_sheets(Random(seed))}, {.last = RepairStep::thicken}, report).mesh.surface;
    for (int slice = 1; slice < 40; ++slice) {
      const Piece half = clip(as_piece(solid), std::array{Wall{{{1, 0, 0}, slice / 40.0}}});
      double inward = 0;
      for (std::size_t t = 0; t < half.origins.size(); ++t) {
        if (half.origins[t].is_cut()) inward += std::max(0.0, -half.surface.area_vector(t).x);
      }
      ASSERT_LT(inward, 1e-5) << "seed " << seed << ", slice " << slice;
    }
  }
}

TEST(HardMeshes, ALooseTangleKeepsItsOwnFaces) {
  const Surface cards = crossing_triangles(90);
  ASSERT_EQ(tangle_of(cards), Tangle::loose);
  RepairReport report;
  const Surface solid = repair({cards}, {}, report).mesh.surface;
  EXPECT_TRUE(is_closed(solid));
  EXPECT_EQ(report.back().step, RepairStep::thicken);
  EXPECT_GT(volume_of(solid), 0.005 * area_of(cards));
}

TEST(HardMeshes, OnlyManyLargeCrossingTrianglesAreADenseTangle) {
  EXPECT_EQ(tangle_of(crossing_triangles(400)), Tangle::dense);
  EXPECT_EQ(tangle_of(crossing_triangles(8)), Tangle::none);
  EXPECT_EQ(tangle_of(box_surface(unit_box)), Tangle::none);
}

TEST(HardMeshes, PartsThatOnlyTouchAreFusedWithNoChangeOfShape) {
  for (const double sunk : {0.0, 0.001}) {
    Surface surface = box_surface(unit_box);
    append(surface, box_surface({{0.25, 1 - sunk, 0.25}, {0.75, 1.5, 0.75}}));
    RepairReport report;
    EXPECT_NEAR(volume_of(repair({surface}, {}, report).mesh.surface), 1.125, 1e-6);
    ASSERT_EQ(report.size(), 1);
    EXPECT_EQ(report[0].changes_shape(), sunk > 0);
    EXPECT_THAT(describe(report[0]), ::testing::HasSubstr(sunk > 0 ? "overlaps" : "touch"));
  }
}

TEST(HardMeshes, AFailedUnionIsStillReportedBesideThoseThatWorked) {
  RepairReport report;
  for (const std::size_t count : {2, 0, 3, 0}) note(report, {RepairStep::unite, count});
  ASSERT_EQ(report.size(), 2);
  EXPECT_EQ(report[0].count, 5);
  EXPECT_THAT(describe(report[1]), ::testing::HasSubstr("could not unite"));
  EXPECT_TRUE(report[1].changes_shape());
}

}  // namespace
}  // namespace shatter
