#include "cut/islands.h"
#include "fracture/cutting.h"
#include "fracture/shard_meshes.h"

namespace shatter::testing {
namespace {

std::vector<Vec3> grid_sites(int side, double spacing) {
  std::vector<Vec3> sites;
  for (int i = 0; i < side * side * side; ++i) {
    const std::array cell{i % side, i / side % side, i / side / side};
    sites.push_back(Vec3{cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5} * spacing);
  }
  return sites;
}

void cut_each_shard(Fracture& fracture, int count, int level, const Random& random, double least) {
  std::vector<ShardCut> cuts;
  for (Index i = 0; i < fracture.shards.size(); ++i) {
    cuts.push_back(
        {i, random_cells(fracture.shards[i].piece.surface, count, random.fork(i)), least});
  }
  cut_shards(fracture, cuts, level);
}

void expect_one_island_each(const Fracture& fracture) {
  for (const Shard& shard : fracture.shards) EXPECT_EQ(split_islands(shard.piece).size(), 1U);
}

}  // namespace

TEST(Fracture, RandomCellsPartitionConcaveHoledAndHollowSolids) {
  for (const Surface& surface : {sponge(), hollow_cube(), lumpy_ring()}) {
    for (int seed = 0; seed < 12; ++seed) {
      SCOPED_TRACE(seed);
      const Fracture fracture =
          cut_once({surface}, random_cells(surface, 2 + 4 * seed, Random(seed)));
      expect_partition(fracture);
      expect_one_island_each(fracture);
    }
  }
}

TEST(Fracture, ShardsOfAConvexSolidAreConvex) {
  const Surface ball = sphere_surface({{}, 1}, 6);
  for (const Shard& shard : cut_once({ball}, random_cells(ball, 20, Random(1))).shards) {
    const Surface& surface = shard.piece.surface;
    for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
      for (const Vec3& point : surface.positions) {
        ASSERT_LT(dot(surface.area_vector(t), point - surface.corners(t)[0]), 1e-14);
      }
    }
  }
}

TEST(Fracture, WallsInTheFacesOfASpongeGiveItsTwentyCubesHoweverItWasRounded) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Quat turn = rotation_about(random.direction(), seed);
    const double scale = std::array{1.0, 1e-4, 1e4}[seed % 3];
    Surface surface = transformed(sponge(), turn, scale);
    std::vector<Vec3> sites = transformed({grid_sites(3, 1), {}}, turn, scale).positions;
    for (std::vector<Vec3>* points : {&surface.positions, &sites}) {
      for (Vec3& point : *points) point = seed % 2 == 0 ? point : to_double(to_float(point));
    }
    const Fracture fracture = cut_once({surface}, cells_of(sites, bounds_of(surface.positions)));
    expect_partition(fracture, 1e-6);
    EXPECT_EQ(fracture.shards.size(), 20U);
    EXPECT_EQ(fracture.bonds.size(), 24U);
  }
}

TEST(Fracture, WallsThroughTheCornersAndEdgesOfRandomBlocksLoseNothing) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::uint64_t bits = random.bits() | random.bits();
    const Surface surface =
        blocks(4, [=](int x, int y, int z) { return bits >> (x + 4 * y + 16 * z) & 1; });
    std::vector<Vec3> sites = grid_sites(4, 1);
    std::erase_if(sites, [&](const Vec3&) { return random.uniform() < 0.8; });
    expect_partition(cut_once({surface}, cells_of(sites, bounds_of(surface.positions))));
  }
}

TEST(Fracture, ACavityThatNoWallReachesStaysInItsShard) {
  const Surface surface = hollow_cube();
  const Fracture fracture =
      cut_once({surface}, cells_of({{0, 1, 1}, {1, 1, 1}}, bounds_of(surface.positions)));
  ASSERT_EQ(fracture.shards.size(), 2U);
  EXPECT_NEAR(fracture.shards[1].mass.volume, 2.5 * 9 - 1, 1e-12);
  ASSERT_EQ(fracture.bonds.size(), 1U);
  EXPECT_NEAR(fracture.bonds[0].area, 9, 1e-12);
  EXPECT_LT(distance(fracture.bonds[0].centre, {0.5, 1.5, 1.5}), 1e-12);
  EXPECT_LT(distance(fracture.bonds[0].normal, {1, 0, 0}), 1e-12);
}

TEST(Fracture, TheArmsOfAUBecomeTwoShardsEachBondedToTheBase) {
  const Surface u = blocks(3, [](int x, int y, int z) { return z == 0 && (y == 0 || x != 1); });
  const Fracture fracture = cut_once({u}, cells_of({{0, 1, 0}, {0, 2, 0}}, bounds_of(u.positions)));
  ASSERT_EQ(fracture.shards.size(), 3U);
  ASSERT_EQ(fracture.bonds.size(), 2U);
  for (const Bond& bond : fracture.bonds) EXPECT_NEAR(bond.area, 1, 1e-12);
}

TEST(Fracture, ASecondLevelBondsShardsAcrossTheirParents) {
  const Surface ring = lumpy_ring(8);
  Fracture fracture = cut_once({ring}, random_cells(ring, 6, Random(2)));
  const std::size_t parents = fracture.shards.size();
  cut_each_shard(fracture, 12, 1, Random(3), 0);
  expect_partition(fracture);
  EXPECT_LE(fracture.chunks.size(), parents);
  for (const Bond& bond : fracture.bonds) {
    const Index chunk = fracture.shards[bond.shards[0]].chunk;
    const bool siblings = chunk != no_index && chunk == fracture.shards[bond.shards[1]].chunk;
    EXPECT_EQ(bond.level, siblings ? 1 : 0);
  }
}

TEST(Fracture, SmallShardsJoinANeighbourAndLeaveNoFaceInside) {
  for (const Surface& surface : {sponge(), lumpy_ring()}) {
    for (int seed = 0; seed < 10; ++seed) {
      SCOPED_TRACE(seed);
      const double least = volume_of(surface) / 25;
      Fracture fracture = cut_once({surface}, random_cells(surface, 40, Random(seed)), least);
      for (const Shard& shard : fracture.shards) EXPECT_GE(shard.mass.volume, least * (1 - 1e-9));
      expect_partition(fracture, 1e-7);
      expect_one_island_each(fracture);
      cut_each_shard(fracture, 5, 1, Random(seed), least / 5);
      expect_partition(fracture, 1e-7);
    }
  }
}

TEST(Fracture, ASliverJoinsTheNeighbourThatItTouchesMost) {
  const Surface slab = box_surface({{0, 0, 0}, {4, 4, 1}});
  const Wall left{{{1, 0, 0}, 0.1}, 0};
  const Wall right{left.plane.flipped(), 1};
  const Wall low{{{0, 1, 0}, 1}, 2};
  const Wall high{low.plane.flipped(), 3};
  const Box bounds = bounds_of(slab.positions);
  const Fracture fracture = cut_once(
      {slab}, {{{{left}, {}, bounds}, {{right, low}, {}, bounds}, {{right, high}, {}, bounds}}}, 1);
  ASSERT_EQ(fracture.shards.size(), 2U);
  EXPECT_NEAR(fracture.shards[0].mass.volume, 0.4 + 3 * 3.9, 1e-9);
  EXPECT_NEAR(fracture.bonds[0].area, 1 + 3.9, 1e-9);
  expect_partition(fracture);
}

TEST(Fracture, RegionsOfOneGroupStayWhole) {
  const Surface ring = lumpy_ring();
  Regions regions = random_cells(ring, 30, Random(4));
  for (std::size_t i = 1; i < regions.items.size(); ++i) regions.items[i].group = 0;
  const Fracture fracture = cut_once({ring}, regions);
  EXPECT_LE(fracture.shards.size(), 3U);
  expect_partition(fracture, 1e-7);
}

TEST(Fracture, AnOpenSurfaceIsCutWithNoCaps) {
  const Surface sheet{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}};
  Fracture fracture = unbroken({{sheet}, 0.01});
  cut_shards(fracture, std::array{ShardCut{0, random_cells(sheet, 9, Random(1))}}, 0);
  ASSERT_EQ(fracture.shards.size(), 9U);
  double volume = 0;
  for (const Shard& shard : fracture.shards) volume += shard.mass.volume;
  EXPECT_NEAR(volume, 0.01, 1e-12);
}

TEST(ShardMeshes, KeepTheSourcesAttributesAndMapCutFacesAtWorldScale) {
  Mesh mesh{box_surface({{0, 0, 0}, {1, 2, 3}})};
  mesh.materials = {{"sides"}, {"top"}};
  for (std::size_t t = 0; t < mesh.surface.triangles.size(); ++t) {
    mesh.material_of.push_back(mesh.surface.area_vector(t).y > 0 ? 1 : 0);
    for (const Vec3& p : mesh.surface.corners(t))
      mesh.uvs.push_back(to_float(Vec2{p.x + p.y, p.z}));
  }
  const ShardMeshes meshes =
      shard_meshes(cut_once(mesh, random_cells(mesh.surface, 12, Random(1))));
  ASSERT_EQ(meshes.materials[meshes.interior_of[0]].name, "interior");
  std::array<double, 3> areas{};
  for (const ShardMesh& shard : meshes.shards) {
    EXPECT_TRUE(std::ranges::is_sorted(shard.material_of));
    for (std::size_t t = 0; t < shard.triangles.size(); ++t) {
      const auto vertex = [&](int k) { return shard.vertices[shard.triangles[t][k]]; };
      const auto at = [&](int k) { return to_double(shard.positions[vertex(k).position]); };
      const Vec3 area = double_area_vector(at(0), at(1), at(2)) / 2;
      areas.at(shard.material_of[t]) += length(area);
      EXPECT_NEAR(dot(to_double(vertex(0).normal), area), length(area), 1e-6);
      const Vec2 uv = to_double(vertex(0).uv);
      if (vertex(0).interior) {
        EXPECT_NEAR(length(to_double(vertex(1).uv) - uv), distance(at(0), at(1)), 1e-5);
      } else {
        EXPECT_LT(length(uv - Vec2{at(0).x + at(0).y, at(0).z}), 1e-5);
      }
    }
  }
  EXPECT_NEAR(areas[0], 19, 1e-5);
  EXPECT_NEAR(areas[1], 3, 1e-5);
}

}  // namespace shatter::testing
