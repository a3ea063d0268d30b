#include "fracture/whole_skin.h"

#include "fracture/cutting.h"
#include "fracture/shard_meshes.h"
#include "support/skin.h"

namespace shatter::testing {
namespace {

/// A second cut of every other shard, whose corners land on the edges of the uncut ones.
Fracture cut_twice(const Surface& surface, std::uint64_t seed) {
  Fracture fracture = cut_once({surface}, random_cells(surface, 6, Random(seed)));
  std::vector<ShardCut> cuts;
  for (Index shard = 0; shard < fracture.shards.size(); shard += 2) {
    cuts.push_back(
        {shard, random_cells(fracture.shards[shard].piece.surface, 5, Random(seed + shard))});
  }
  cut_shards(fracture, cuts, 1);
  return fracture;
}

TEST(WholeSkin, ClosesTheJunctionsOfASecondCutAndKeepsThePartition) {
  for (const Surface& surface : {sponge(), lumpy_ring(8)}) {
    const Fracture fracture = cut_twice(surface, 3);
    const std::optional<Fracture> mended = with_whole_skin(fracture);
    ASSERT_TRUE(mended);
    expect_partition(*mended);
    EXPECT_FALSE(with_whole_skin(*mended));
    EXPECT_EQ(open_skin_edges(shard_meshes(fracture)), 0);
  }
}

TEST(WholeSkin, HoldsAtAnyScaleAndFarFromTheOrigin) {
  for (const auto& [scale, shift] : {std::pair(1e-3, 0.0), {1e3, 0.0}, {1.0, 500.0}}) {
    Surface surface = transformed(lumpy_ring(8), rotation_about({0.6, 0, 0.8}, 1), scale);
    for (Vec3& position : surface.positions) position += {shift, 0, -shift};
    EXPECT_EQ(open_skin_edges(shard_meshes(cut_twice(surface, 8))), 0) << scale << ", " << shift;
  }
}

TEST(WholeSkin, AddsNothingWhereCellsAlreadyMeet) {
  const Surface cube = box_surface({{0, 0, 0}, {1, 1, 1}});
  const Fracture halves =
      cut_once({cube}, cells_of({{0.25, 0.5, 0.5}, {0.75, 0.5, 0.5}}, bounds_of(cube.positions)));
  EXPECT_FALSE(with_whole_skin(halves));
}

}  // namespace
}  // namespace shatter::testing
