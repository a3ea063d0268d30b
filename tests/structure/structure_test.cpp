// Bonds, shocks and loads, on a row of cubes whose answers follow from statics.

#include <gmock/gmock.h>

#include <numeric>

#include "structure/overload.h"
#include "structure/shock.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr double side = 0.2;

/// Cubes in a row along x, each bonded to the next.
Fracture row_of(Index count, const Substance& substance = {}) {
  Fracture row{.parts = {Part{.substance = substance}}};
  for (Index i = 0; i < count; ++i) {
    row.shards.push_back({.mass = {.volume = side * side * side, .centre = {i * side, 0, 0}}});
    if (i > 0) row.bonds.push_back({{i - 1, i}, side * side, {(i - 0.5) * side, 0, 0}, {1, 0, 0}});
  }
  return row;
}

BondGraph graph_of(const Fracture& row, const std::vector<Index>& anchors = {}) {
  std::vector<char> anchored(row.shards.size());
  for (const Index shard : anchors) anchored[shard] = 1;
  return {row, {.enabled = true}, anchored, Random(1)};
}

std::vector<Index> all_of(const Fracture& row) {
  std::vector<Index> shards(row.shards.size());
  std::iota(shards.begin(), shards.end(), Index{0});
  return shards;
}

TEST(BondGraph, ABrokenBondDividesAChunk) {
  const Fracture row = row_of(4);
  BondGraph graph = graph_of(row);
  EXPECT_EQ(graph.chunks_of(all_of(row)).size(), 1U);
  EXPECT_TRUE(graph.break_bond(0, 7));
  EXPECT_FALSE(graph.break_bond(0, 9));
  EXPECT_EQ(graph.links()[0].broken_at, 7);
  EXPECT_TRUE(graph.is_loose(0));
  EXPECT_THAT(graph.chunks_of(all_of(row)), ElementsAre(ElementsAre(0), ElementsAre(1, 2, 3)));
}

TEST(BondGraph, AllThatReachesAnAnchorStaysOneChunk) {
  const Fracture row = row_of(5);
  BondGraph graph = graph_of(row, {0, 1, 4});
  EXPECT_FALSE(graph.break_bond(0, 1));
  graph.break_bond(1, 1);
  graph.break_bond(2, 1);
  EXPECT_THAT(graph.chunks_of(all_of(row)), ElementsAre(ElementsAre(0, 1, 3, 4), ElementsAre(2)));
}

TEST(BondGraph, AShardThatHangsByASliverDrops) {
  Fracture row = row_of(3);
  row.bonds[1].area /= 50;
  BondGraph graph = graph_of(row);
  graph.break_bond(0, 1);
  graph.drop_dangling(std::vector<Index>{1}, 1);
  EXPECT_TRUE(graph.is_loose(1));
}

TEST(Shock, BreaksMoreTheHarderItIsAndSpendsNoMoreThanItHas) {
  const Fracture row = row_of(40);
  const auto damage_at = [&](double speed) {
    BondGraph graph = graph_of(row);
    const Damage damage = spread_shock(
        graph, {.speed = speed, .mass = 50}, [](Index) { return true; }, 1);
    EXPECT_LE(damage.impulse, 50 * speed);
    return damage.shards.size();
  };
  const double threshold = breaking_speed({});
  EXPECT_EQ(damage_at(threshold / 2), 0U);
  EXPECT_GT(damage_at(5 * threshold), 0U);
  EXPECT_GT(damage_at(20 * threshold), damage_at(5 * threshold));
  EXPECT_LT(damage_at(20 * threshold), 40U);
}

std::vector<Index> broken_by(const Vec3& gravity, double strength) {
  const Fracture row = row_of(6, {.strength = strength});
  BondGraph graph = graph_of(row, {0});
  return break_overloaded(graph, all_of(row), gravity, 1);
}

TEST(Overload, ACantileverSnapsAtItsRootAtTheStressOfBeamTheory) {
  const double stress = 3 * 2400 * 10 * (5 * side) * (5 * side) / side;
  EXPECT_THAT(broken_by({0, -10, 0}, 1.01 * stress), IsEmpty());
  EXPECT_THAT(broken_by({0, -10, 0}, 0.99 * stress), ElementsAre(0));
}

TEST(Overload, AHangingRodTearsUnderItsWeightAndAStandingOneBearsIt) {
  const double stress = 2400 * 10 * (5 * side);
  EXPECT_THAT(broken_by({10, 0, 0}, 1.01 * stress), IsEmpty());
  EXPECT_THAT(broken_by({10, 0, 0}, 0.99 * stress), ElementsAre(0));
  EXPECT_THAT(broken_by({-10, 0, 0}, 0.5 * stress), IsEmpty());
}

}  // namespace
}  // namespace shatter::testing
