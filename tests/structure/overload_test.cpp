// Loads on a row of cubes, whose answers follow from statics and beam theory.

#include "structure/overload.h"

#include <gmock/gmock.h>

#include "rows.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr double weight = 2400 * 10 * side * side;  // N for each metre.
constexpr double modulus = side * side * side / 6;  // m^3

struct Verdict {
  double stress = 0;  ///< Pa, in the worst section.
  std::vector<Index> bonds;
  bool crushes = false;
};

Verdict judged(Index count, const std::vector<Index>& anchors, const Vec3& gravity,
               const std::vector<Load>& loads = {}, double ductility = 0) {
  const Fracture row = row_of(count, {.strength = 1, .ductility = ductility});
  const BondGraph graph = graph_of(row, anchors);
  Framework framework(graph, all_of(row));
  const bool has_supports = !loads.empty() && loads.front().support != Vec3{};
  EXPECT_TRUE(has_supports ? framework.solve_on_supports(loads, gravity)
                           : framework.solve(loads, gravity));
  const Overload found = find_overload(framework, std::array{diagonal_matrix({1, 1, 1})}, true);
  Verdict verdict{found.load};
  for (const Section& section : found.sections) {
    verdict.crushes = section.crushes;
    for (const Section::Side& cut : section.members) {
      std::ranges::copy(framework.members()[cut.member].bonds, std::back_inserter(verdict.bonds));
    }
  }
  return verdict;
}

TEST(Overload, ACantileverSnapsAtItsRootAtTheStressOfBeamTheory) {
  const double stress = weight * (5 * side) * (5 * side) / 2 / modulus;
  const Verdict verdict = judged(6, {0}, {0, -10, 0});
  EXPECT_NEAR(verdict.stress, stress, 0.005 * stress);
  EXPECT_THAT(verdict.bonds, ElementsAre(0));
}

TEST(Overload, ADuctileOneYieldsAtOneAndAHalfTimesThat) {
  const double stress = weight * (5 * side) * (5 * side) / 2 / modulus / 1.5;
  EXPECT_NEAR(judged(6, {0}, {0, -10, 0}, {}, 90).stress, stress, 0.005 * stress);
}

TEST(Overload, ARodTearsUnderItsWeightAndIsCrushedByTenTimesThat) {
  const double stress = 2400 * 10 * (5 * side);
  const Verdict hanging = judged(6, {0}, {10, 0, 0}), standing = judged(6, {0}, {-10, 0, 0});
  EXPECT_NEAR(hanging.stress, stress, 0.001 * stress);
  EXPECT_FALSE(hanging.crushes);
  EXPECT_NEAR(standing.stress, stress / 10, 0.001 * stress);
  EXPECT_TRUE(standing.crushes);
}

TEST(Overload, ABeamThatIsClampedAtBothEndsHasATwelfthOfItsLoadTimesItsSpan) {
  const double stress = weight * (20 * side) * (20 * side) / 12 / modulus;
  EXPECT_NEAR(judged(22, {0, 21}, {0, -10, 0}).stress, stress, 0.06 * stress);
}

TEST(Overload, ALooseBeamOnTwoSupportsSnapsInTheMiddle) {
  for (const Index count : {20U, 1000U}) {
    const double span = count * side;
    const Vec3 half{0, weight * span / 2, 0};
    const Verdict verdict =
        judged(count, {}, {0, -10, 0},
               {{0, {-side / 2, 0, 0}, half}, {count - 1, {span - side / 2, 0, 0}, half}});
    const double stress = weight * span * span / 8 / modulus;
    EXPECT_NEAR(verdict.stress, stress, 0.05 * stress);
    ASSERT_EQ(verdict.bonds.size(), 1U);
    EXPECT_NEAR(verdict.bonds[0], count / 2.0, count / 10.0);
  }
}

TEST(Overload, ABeamThatLiesFlatIsNotBentWhereverTheSolverPutsItsWeight) {
  std::vector<Load> loads;
  for (Index i = 0; i < 20; ++i) {
    const double share = i == 0 || i == 19 ? weight * 10 * side : 0;
    loads.push_back({i, {i * side, -side / 2, 0}, {0, share, 0}, {}, {0, 1, 0}});
  }
  EXPECT_LT(judged(20, {}, {0, -10, 0}, loads).stress, 1);
}

TEST(Overload, WhatFallsFreelyFeelsNothing) {
  EXPECT_THAT(judged(20, {}, {0, -10, 0}).bonds, IsEmpty());
}

TEST(BlockSystem, SolvesARingOfSprings) {
  std::vector<BlockSystem::Tie> ties{{0, no_index}};
  for (Index i = 0; i < 8; ++i) ties.push_back({i, (i + 1) % 8});
  BlockSystem system;
  EXPECT_FALSE(system.analyse(8, ties, 3));
  ASSERT_TRUE(system.analyse(8, ties, 100));
  for (const BlockSystem::Tie& tie : ties) {
    for (std::size_t k = 0; k < 6; ++k) {
      Vec6 along{}, against{};
      along[k] = 1;
      against[k] = -1;
      system.add_spring(tie, along, against, 2);
    }
  }
  ASSERT_TRUE(system.factor());
  std::vector<Vec6> values(8);
  values[4][1] = 1;
  system.solve(values);
  // One spring to the world, in a row with two chains of four side by side.
  EXPECT_NEAR(values[4][1], 0.5 + 1, 1e-12);
  EXPECT_NEAR(values[6][1], 0.5 + 0.5, 1e-12);
  EXPECT_EQ(values[4][0], 0);
}

}  // namespace
}  // namespace shatter::testing
