// Bonds and shocks, on a row of cubes.

#include <gmock/gmock.h>

#include "rows.h"
#include "structure/shock.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;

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

TEST(BondGraph, ACutElsewhereLeavesABondAsStrongAsItWas) {
  Fracture row = row_of(4);
  BondGraph graph = graph_of(row);
  const std::vector<BondGraph::Link> before = graph.links();
  ASSERT_NE(before[1].speed, before[2].speed);

  // The first cube becomes two, so every other shard and bond gets a new number.
  row = row_of(5);
  graph.follow_cut(std::vector<Index>{0, 0, 1, 2, 3}, std::vector<char>(5), 3);
  EXPECT_EQ(graph.links()[0].broken_at, 3);
  for (std::size_t bond = 0; bond < before.size(); ++bond) {
    EXPECT_EQ(graph.links()[bond + 1].speed, before[bond].speed);
    EXPECT_TRUE(graph.links()[bond + 1].holds());
  }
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

}  // namespace
}  // namespace shatter::testing
