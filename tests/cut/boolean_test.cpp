#include <gtest/gtest.h>

#include <algorithm>

#include "cut/boolean/exact.h"
#include "cut/boolean/intersect.h"
#include "cut/boolean/self_contacts.h"
#include "cut/boolean/unite.h"
#include "cut/plane/clip.h"
#include "geometry/measure.h"
#include "geometry/random.h"
#include "geometry/shapes.h"
#include "support/solids.h"

namespace shatter {
namespace {

Piece cutter_piece(const Surface& surface) {
  return {surface, std::vector(surface.triangles.size(), Origin::from_facet(0))};
}

Surface joined(Surface whole, const Surface& part) {
  append(whole, part);
  return whole;
}

Surface flipped(Surface surface) {
  flip(surface);
  return surface;
}

Surface welded(Surface surface) {
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) {
      corner = static_cast<Index>(std::ranges::find(surface.positions, surface.positions[corner]) -
                                  surface.positions.begin());
    }
  }
  return surface;
}

Surface unit_cube_at(const Vec3& corner) { return box_surface({corner, corner + Vec3{1, 1, 1}}); }

/// A similarity, after which the coordinates may be rounded as a file would.
struct Similarity {
  Quat turn;
  double scale = 1;
  Vec3 offset;
  bool single_precision = false;

  Surface operator()(Surface surface) const {
    for (Vec3& point : surface.positions) {
      point = rotate(turn, point) * scale + offset;
      if (single_precision) point = to_double(to_float(point));
    }
    return surface;
  }
};

std::vector<Similarity> awkward_similarities() {
  const Quat turn = rotation_about(normalized(Vec3{1, 2, 3}), 0.7);
  return {{}, {{}, 1e-6}, {{}, 1e5}, {{}, 0.1, {1e4, 0.3, -7}}, {turn, 1}, {turn, 0.3, {}, true}};
}

/// Sums over the parts of a solid.
struct PartTotals {
  double volume = 0, outer_area = 0, cut_area = 0;

  void add(const Piece& part) {
    EXPECT_TRUE(is_closed(part.surface));
    if (part.origins.empty()) return;
    volume += volume_of(part.surface);
    for (std::size_t t = 0; t < part.origins.size(); ++t) {
      (part.origins[t].is_cut() ? cut_area : outer_area) += length(part.surface.area_vector(t));
    }
  }
};

}  // namespace

TEST(Exact, DifferenceOfHugeProductsKeepsItsLastBit) {
  const Wide big = (Wide{1} << 120) + 12345;
  EXPECT_EQ(difference_of_products(big + 1, big - 1, big, big), -1);
  EXPECT_EQ(difference_of_products(-big, big, -big - 1, big - 1), -1);
  EXPECT_EQ(difference_of_products(Wide{1} << 100, Wide{3} << 100, 0, 0), 0x3p200);
}

TEST(Intersect, OverlappingCubesLeaveTheirCommonCorner) {
  PartTotals totals;
  totals.add(intersect(as_piece(unit_cube_at({})), cutter_piece(unit_cube_at({0.5, 0.5, 0.5}))));
  EXPECT_NEAR(totals.volume, 0.125, 1e-12);
  EXPECT_NEAR(totals.outer_area, 0.75, 1e-12);
  EXPECT_NEAR(totals.cut_area, 0.75, 1e-12);
}

TEST(Intersect, PieceInsideTheCutterComesBackAsItWas) {
  const Piece ball = as_piece(sphere_surface({{0.1, 0.2, 0.3}, 0.7}, 6));
  const Piece result = intersect(ball, cutter_piece(sphere_surface({{}, 3}, 6)));
  EXPECT_EQ(result.surface.positions, ball.surface.positions);
  EXPECT_EQ(result.surface.triangles, ball.surface.triangles);
  EXPECT_EQ(result.origins, ball.origins);
}

TEST(Intersect, CubesThatOnlyTouchShareNothing) {
  for (const Vec3 corner : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, -1, 0.5}, {-1, -1, 0}, {-1, -1, -1}}) {
    const Piece part = intersect(as_piece(unit_cube_at({})), cutter_piece(unit_cube_at(corner)));
    EXPECT_LT(area_of(part.surface), 1e-8);
  }
}

TEST(Intersect, TrianglesLieInTheSourcesThatTheyName) {
  const Surface ball = sphere_surface({{}, 1}, 8);
  const Piece part = intersect_uncapped(as_piece(ball), cutter_piece(unit_cube_at({0.1, 0, 0})));
  ASSERT_FALSE(part.origins.empty());
  for (std::size_t t = 0; t < part.origins.size(); ++t) {
    ASSERT_FALSE(part.origins[t].is_cut());
    const Index source = part.origins[t].source();
    for (const Vec3& corner : part.surface.corners(t)) {
      EXPECT_NEAR(dot(ball.area_vector(source), corner - ball.corners(source)[0]), 0, 1e-9);
    }
  }
}

TEST(Intersect, EachFaceOfASpongeGoesToTheCubeBehindIt) {
  for (const Similarity& place : awkward_similarities()) {
    const Piece sponge = as_piece(place(testing::sponge()));
    const double unit_area = place.scale * place.scale;
    PartTotals totals;
    for (const double x : {0, 1, 2}) {
      for (const double y : {0, 1, 2}) {
        for (const double z : {0, 1, 2}) {
          const Piece part = intersect(sponge, cutter_piece(place(unit_cube_at({x, y, z}))));
          const bool filled = int{x == 1} + int{y == 1} + int{z == 1} < 2;
          EXPECT_NEAR(area_of(part.surface) / unit_area, filled ? 6 : 0, 1e-5);
          totals.add(part);
        }
      }
    }
    EXPECT_NEAR(totals.volume / unit_area / place.scale, 20, 1e-5);
    EXPECT_NEAR(totals.outer_area / unit_area, 72, 1e-4);
  }
}

TEST(Intersect, VoxelsCutByVoxelsKeepTheCubesThatBothHave) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Similarity place = awkward_similarities()[seed % 6];
    const std::uint64_t first = random.bits();
    const std::uint64_t second = random.bits();
    const auto cubes = [&](std::uint64_t bits) {
      return place(testing::blocks(
          4, [=](int x, int y, int z) { return (bits >> (16 * x + 4 * y + z) & 1) != 0; }));
    };
    const Surface solid = cubes(first);
    PartTotals totals;
    for (const std::uint64_t bits : {second, ~second}) {
      const Piece part = intersect(as_piece(solid), cutter_piece(cubes(bits)));
      EXPECT_NEAR(area_of(part.surface) / area_of(cubes(first & bits)), 1, 1e-5);
      totals.add(part);
    }
    EXPECT_NEAR(totals.volume / volume_of(solid), 1, 1e-5);
    EXPECT_NEAR(totals.outer_area / area_of(solid), 1, 1e-5);
  }
}

TEST(Intersect, RepeatedCutsKeepVolumeAndOuterArea) {
  const Surface around = box_surface({{-9, -9, -9}, {9, 9, 9}});
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto on_lattice = [&] { return round_each(random.in_box({{}, {4, 4, 4}})) / 2; };
    std::vector<Piece> parts{as_piece(testing::sponge())};
    for (int cut = 0; cut < 4; ++cut) {
      const Surface shape = random.below(2) == 0 ? sphere_surface({on_lattice(), 1.5}, 4)
                                                 : unit_cube_at(on_lattice());
      std::vector<Piece> finer;
      for (const Piece& part : parts) {
        finer.push_back(intersect(part, cutter_piece(shape)));
        finer.push_back(intersect(part, cutter_piece(joined(around, flipped(shape)))));
      }
      parts = finer;
    }
    PartTotals totals;
    for (const Piece& part : parts) totals.add(part);
    EXPECT_NEAR(totals.volume, 20, 1e-5);
    EXPECT_NEAR(totals.outer_area, 72, 1e-4);
  }
}

TEST(SelfContacts, SoundAndMerelyTouchingSurfacesDoNotCross) {
  const Surface ball_on_cube = joined(unit_cube_at({}), sphere_surface({{0.4, 2, 0.7}, 1}, 4));
  for (const Similarity& place : awkward_similarities()) {
    for (const Surface& surface : {testing::sponge(), sphere_surface({{}, 1}), ball_on_cube,
                                   joined(unit_cube_at({}), unit_cube_at({1, 1, 0.5}))}) {
      const SelfContacts contacts = self_contacts(place(surface));
      EXPECT_TRUE(contacts.crossing.empty());
      EXPECT_TRUE(contacts.overlapping.empty());
      EXPECT_EQ(unite(place(surface)).outcome, Union::Outcome::unchanged);
    }
  }
}

TEST(SelfContacts, NamesTrianglesThatCrossOrOverlap) {
  const Surface soup{
      {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {1, 1, -1}, {1, 1, 1}, {2, 1, 0}, {5, 1, 0}, {2, -3, 0}},
      {{0, 1, 2}, {0, 3, 4}, {5, 6, 7}}};
  const SelfContacts contacts = self_contacts(soup);
  EXPECT_EQ(contacts.crossing, (std::vector<TrianglePair>{{0, 1}}));
  EXPECT_EQ(contacts.overlapping, (std::vector<TrianglePair>{{0, 2}}));
}

TEST(Unite, TwoCubesGiveTheTextbookUnion) {
  struct Case {
    Vec3 corner;
    double volume, area;
  };
  for (const Case& pair : {Case{{0.5, 0.5, 0.5}, 1.875, 10.5}, Case{{0.5, 0, 0}, 1.5, 8},
                           Case{{1, 0, 0}, 2, 10}, Case{{-1, 0.5, 0.5}, 2, 11.5}, Case{{}, 1, 6}}) {
    for (const Similarity& place : awkward_similarities()) {
      const Union result = unite(place(joined(unit_cube_at({}), unit_cube_at(pair.corner))));
      ASSERT_EQ(result.outcome, Union::Outcome::united);
      EXPECT_TRUE(is_closed(result.piece.surface));
      EXPECT_NEAR(volume_of(result.piece.surface) / std::pow(place.scale, 3), pair.volume, 1e-5);
      EXPECT_NEAR(area_of(result.piece.surface) / std::pow(place.scale, 2), pair.area, 5e-5);
    }
  }
}

TEST(Unite, NestedShellIsBuriedIfItFacesOutwardAndACavityIfInward) {
  const Surface outer = box_surface({{-1, -1, -1}, {2, 2, 2}});
  EXPECT_EQ(unite(joined(outer, flipped(unit_cube_at({})))).outcome, Union::Outcome::unchanged);
  const Union buried = unite(joined(outer, unit_cube_at({})));
  EXPECT_EQ(buried.piece.surface.positions, outer.positions);
  EXPECT_EQ(buried.piece.origins, as_piece(outer).origins);
  EXPECT_EQ(unite(flipped(outer)).outcome, Union::Outcome::failed);
}

TEST(Unite, PartsThatCrossOnlyAlongEdgesAreUnited) {
  // The octahedron's equator lies in the top of the box.
  const Union result =
      unite(joined(box_surface({{-2, -2, -3}, {5, 0, 2}}), sphere_surface({{1, 0, 1}, 0.5}, 2)));
  ASSERT_EQ(result.outcome, Union::Outcome::united);
  EXPECT_NEAR(volume_of(result.piece.surface), 70 + volume_of(sphere_surface({{}, 0.5}, 2)) / 2,
              1e-6);
}

TEST(Unite, BoxesOnALatticeGiveTheCubesThatAnyCovers) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Similarity place = awkward_similarities()[seed % 6];
    std::vector<Box> boxes;
    Surface heap;
    for (int i = 0; i < 12; ++i) {
      const Vec3 corner = round_each(random.in_box({{}, {3, 3, 3}}));
      boxes.push_back({corner, corner + round_each(random.in_box({{1, 1, 1}, {2, 2, 2}}))});
      append(heap, box_surface(boxes.back()));
    }
    const Surface wanted = place(testing::blocks(5, [&](int x, int y, int z) {
      return std::ranges::any_of(boxes, [&](const Box& box) {
        return box.contains({x + 0.5, y + 0.5, z + 0.5});
      });
    }));
    const Union result = unite(place(seed / 6 % 2 == 0 ? heap : welded(heap)));
    ASSERT_EQ(result.outcome, Union::Outcome::united);
    EXPECT_NEAR(volume_of(result.piece.surface) / volume_of(wanted), 1, 1e-5);
    EXPECT_NEAR(area_of(result.piece.surface) / area_of(wanted), 1, 1e-5);
  }
}

TEST(Unite, TangledBallBecomesASurfaceThatNoLongerCrossesItself) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Surface tangle = sphere_surface({{}, 1}, 8);
    for (Vec3& point : tangle.positions) point += random.in_unit_ball() * 0.7;
    const Union result = unite(tangle);
    ASSERT_EQ(result.outcome, Union::Outcome::united);
    EXPECT_TRUE(is_closed(result.piece.surface));
    EXPECT_TRUE(self_contacts(result.piece.surface).crossing.empty());
  }
}

}  // namespace shatter
