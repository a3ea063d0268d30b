#include <gtest/gtest.h>

#include <algorithm>

#include "cut/patches.h"
#include "geometry/shapes.h"
#include "pipeline/break_up.h"

namespace shatter {
namespace {

TEST(RoughLevels, APartialCutOfARoughShardKeepsAClosedCollisionShapeOfItsOwnSize) {
  std::array<FractureLevel, 2> levels;
  levels[0].pattern.shards = 4;
  levels[0].pattern.noise = NoiseOptions{.max_triangles = 4000};
  levels[0].pattern.within = Zone{.box = Box{{-0.3, 0.2, -0.3}, {1, 2, 1}}};
  levels[1].pattern.shards = 8;
  levels[1].pattern.within = Zone{.sphere = Sphere{{-0.47, 0.5, 0.2}, 0.3}};
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Warnings warnings;
    const Fracture fracture = break_up(Solid{{box_surface({{-0.5, 0, -0.5}, {0.5, 1, 0.5}})}},
                                       levels, {.seed = seed}, warnings);
    const auto is_rough_and_cut_again = [](const Shard& shard) {
      return shard.level == 1 &&
             shard.piece.surface.triangles.size() > 2 * shard.collision_surface().triangles.size();
    };
    EXPECT_TRUE(std::ranges::any_of(fracture.shards, is_rough_and_cut_again)) << seed;
    double volume = 0;
    double collision_volume = 0;
    for (const Shard& shard : fracture.shards) {
      EXPECT_TRUE(is_closed(shard.collision_surface()));
      volume += shard.mass.volume;
      collision_volume += volume_of(shard.collision_surface());
    }
    EXPECT_NEAR(volume, 1, 1e-6) << seed;
    EXPECT_NEAR(collision_volume, 1, 0.05) << seed;
  }
}

TEST(RoughLevels, FacetsFarApartCostNoMoreThanNeighbours) {
  Piece piece{box_surface({{0, 0, 0}, {1, 1, 1}})};
  piece.origins.assign(12, Origin::from_facet(4));
  piece.origins[5] = Origin::from_facet(5);
  piece.origins[11] = Origin::from_facet(2'000'000'001);
  const Patches patches = patches_of(std::array<const Piece*, 1>{&piece});
  ASSERT_EQ(patches.facet_pair_count(), 2);
  EXPECT_EQ(patches.sides(0).front.size(), 2);
  EXPECT_EQ(patches.sides(0).back.size(), 1);
  EXPECT_EQ(patches.sides(1).front.size(), 0);
  EXPECT_EQ(patches.sides(1).back.size(), 1);
}

}  // namespace
}  // namespace shatter
