#include "simplify/levels.h"

#include <gmock/gmock.h>

#include <regex>

#include "base/parallel.h"
#include "fracture/cutting.h"
#include "fracture/shard_meshes.h"
#include "geometry/search/surface_index.h"
#include "shatter/error.h"
#include "simplify/assembly.h"
#include "simplify/draw_order.h"
#include "support/skin.h"

namespace shatter::testing {
namespace {

/// A ring whose UVs are two islands, one for each side of x = 0 and ten units apart. On each they
/// are the X and Z of the point.
const ShardMeshes& ring_shards() {
  static const ShardMeshes meshes = [] {
    Mesh mesh{lumpy_ring(24)};
    for (std::size_t t = 0; t < mesh.surface.triangles.size(); ++t) {
      const auto [a, b, c] = mesh.surface.corners(t);
      const double island = a.x + b.x + c.x > 0 ? 10 : 0;
      for (const Vec3& p : {a, b, c}) mesh.uvs.push_back(to_float(Vec2{p.x + island, p.z}));
    }
    return shard_meshes(cut_once(mesh, random_cells(mesh.surface, 10, Random(4))));
  }();
  return meshes;
}

TEST(Levels, FillTheirBudgetsWithClosedShardsAndAWholeSkin) {
  const ShardMeshes& exact = ring_shards();
  const DetailLevels levels = detail_levels(exact, {2400, {1200, 700}}, nullptr);
  double deviation = 0;
  for (const auto& [level, budget] :
       {std::pair(&*levels.main, 2400.0), {&levels.lods[0], 1200}, {&levels.lods[1], 700}}) {
    EXPECT_LE(triangle_count(level->meshes), budget);
    EXPECT_GT(triangle_count(level->meshes), 0.95 * budget);
    EXPECT_EQ(open_skin_edges(level->meshes), 0);
    double volume = 0;
    double error = 0;
    for (std::size_t shard = 0; shard < exact.shards.size(); ++shard) {
      const Surface light = surface_of(level->meshes.shards[shard]);
      const Surface fine = surface_of(exact.shards[shard]);
      EXPECT_TRUE(is_closed(light));
      volume += volume_of(fine);
      error += std::abs(volume_of(light) - volume_of(fine));
      const SurfaceIndex index(light);
      for (const Vec3& point : fine.positions)
        ASSERT_LE(index.nearest(point)->distance, level->max_deviation + 1e-12);
    }
    EXPECT_LT(error / volume, 80 / budget);
    EXPECT_GT(level->max_deviation, deviation);
    deviation = level->max_deviation;
  }
}

TEST(Levels, KeepUvSeamsAndNormals) {
  const DetailLevels levels = detail_levels(ring_shards(), {1000}, nullptr);
  for (const ShardMesh& mesh : levels.main->meshes.shards) {
    const Surface surface = surface_of(mesh);
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
      const bool is_right = mesh.vertices[mesh.triangles[t][0]].uv.x > 5;
      Vec3 shading;
      for (const Index corner : mesh.triangles[t]) {
        const ShardVertex& vertex = mesh.vertices[corner];
        shading += to_double(vertex.normal);
        if (vertex.interior) continue;
        const Vec3f& at = mesh.positions[vertex.position];
        ASSERT_NEAR(vertex.uv.x, at.x + (is_right ? 10 : 0), 2 * levels.main->max_deviation);
        ASSERT_NEAR(vertex.uv.y, at.z, 2 * levels.main->max_deviation);
      }
      EXPECT_GE(dot(shading, surface.area_vector(t)), -1e-9);
    }
  }
}

TEST(Levels, NameTheLeastBudgetThatCanBeMet) {
  std::string message;
  try {
    (void)detail_levels(ring_shards(), {10}, nullptr);
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::unmet);
    message = error.what();
  }
  std::smatch found;
  ASSERT_TRUE(std::regex_search(message, found, std::regex("is (\\d+) triangles"))) << message;
  const int least = std::stoi(found[1]);
  EXPECT_LT(least, 12 * ring_shards().shards.size());
  EXPECT_THROW((void)detail_levels(ring_shards(), {least - 1}, nullptr), Error);
  const DetailLevels levels = detail_levels(ring_shards(), {least}, nullptr);
  EXPECT_EQ(open_skin_edges(levels.main->meshes), 0);
  for (const ShardMesh& mesh : levels.main->meshes.shards) {
    EXPECT_TRUE(is_closed(surface_of(mesh)));
    EXPECT_GT(volume_of(surface_of(mesh)), 0);
  }
}

TEST(Levels, LeaveAMeshThatFitsAlone) {
  EXPECT_FALSE(detail_levels(ring_shards(), {1'000'000}, nullptr).main);
}

TEST(Levels, TakeNothingThatShowsWhileFlatFacesCanGive) {
  const Surface cube = blocks(6, [](int, int, int) { return true; });
  const ShardMeshes exact =
      shard_meshes(cut_once({cube}, cells_of({{1, 3, 3}, {4.4, 3, 3}}, bounds_of(cube.positions))));
  EXPECT_LT(detail_levels(exact, {24}, nullptr).main->max_deviation, 1e-6);
}

TEST(Levels, AreTheSameOnOneThreadAndTwo) {
  std::array<DetailLevels, 2> results;
  for (const int threads : {1, 2})
    with_threads(threads,
                 [&] { results[threads - 1] = detail_levels(ring_shards(), {900}, nullptr); });
  for (std::size_t shard = 0; shard < ring_shards().shards.size(); ++shard) {
    const ShardMesh& one = results[0].main->meshes.shards[shard];
    EXPECT_TRUE(one.positions == results[1].main->meshes.shards[shard].positions);
    EXPECT_TRUE(one.triangles == results[1].main->meshes.shards[shard].triangles);
  }
}

/// Vertices transformed for each triangle, with a cache of the last 16.
double misses_a_triangle(const ShardMeshes& meshes) {
  double misses = 0;
  for (const ShardMesh& mesh : meshes.shards) {
    std::vector<Index> cache;
    for (const Triangle& triangle : mesh.triangles) {
      for (const Index corner : triangle) {
        if (std::ranges::count(cache, corner) > 0) continue;
        ++misses;
        cache.push_back(corner);
        if (cache.size() > 16) cache.erase(cache.begin());
      }
    }
  }
  return misses / static_cast<double>(triangle_count(meshes));
}

TEST(DrawOrder, TransformsFewerVerticesOfTheSameTriangles) {
  ShardMeshes ordered = ring_shards();
  order_for_vertex_cache(ordered);
  double vertices = 0;
  for (const ShardMesh& mesh : ordered.shards)
    vertices += static_cast<double>(mesh.vertices.size());
  const double least = vertices / static_cast<double>(triangle_count(ordered));
  EXPECT_LT(misses_a_triangle(ordered) - least, (misses_a_triangle(ring_shards()) - least) / 2);
  EXPECT_TRUE(
      std::ranges::is_permutation(ordered.shards[0].triangles, ring_shards().shards[0].triangles));
}

/// Four unit cubes in a row along X, over three frames. The last two leave together.
struct PartingRow {
  Fracture fracture;
  ShardMeshes meshes;
  Tracks tracks{.frame_count = 3, .shard_count = 4};

  PartingRow() {
    const Surface bar = box_surface({{0, 0, 0}, {4, 1, 1}});
    fracture = cut_once({bar}, cells_of({{0.5, 0, 0}, {1.5, 0, 0}, {2.5, 0, 0}, {3.5, 0, 0}},
                                        bounds_of(bar.positions)));
    meshes = shard_meshes(fracture);
    for (int frame = 0; frame < 3; ++frame) {
      for (Index shard = 0; shard < 4; ++shard) {
        const bool has_left = shard >= 2 && frame == 2;
        tracks.poses.push_back(
            {fracture.shards[shard].mass.centre + Vec3{has_left ? 1.0 : 0, 0, 0}, {}});
        tracks.owners.push_back(has_left ? 2 : 0);
      }
    }
    tracks.break_frames = {3, 2, 3};
  }

  [[nodiscard]] ShardMeshes culled(const CullRules& rules = {}) const {
    const Culling culling = plan_culling(fracture, tracks, rules);
    return detail_levels(meshes, {.cull = true}, &culling).main->meshes;
  }
};

double area_in(const ShardMeshes& meshes) {
  double area = 0;
  for (const ShardMesh& mesh : meshes.shards) area += area_of(surface_of(mesh));
  return area;
}

TEST(Cull, MakesOneBoxOfWhatStaysAndOneOfWhatLeavesTogether) {
  const ShardMeshes culled = PartingRow().culled();
  EXPECT_EQ(triangle_count(culled), 24);
  EXPECT_NEAR(area_in(culled), 20, 1e-6);
  EXPECT_EQ(open_skin_edges(culled), 0);
  for (std::size_t shard = 0; shard < 4; ++shard) {
    ASSERT_FALSE(culled.shards[shard].triangles.empty());
    for (const Vec3f& at : culled.shards[shard].positions)
      EXPECT_TRUE(shard < 2 ? at.x <= 2 : at.x >= 2);
  }
}

TEST(Cull, KeepsAMovingChunkApartWhenItsShardsAreRoundedApart) {
  EXPECT_NEAR(area_in(PartingRow().culled({.shares_chunk_poses = false})), 22, 1e-6);
}

TEST(Cull, KeepsWhatShowsThroughGlass) {
  const std::vector<bool> glass(4, true);
  PartingRow row;
  EXPECT_NEAR(area_in(row.culled({.see_through = glass})), 24, 1e-6);
  EXPECT_NEAR(area_in(row.culled({.see_through = {true, true, false, false}})), 22, 1e-6);
  row.tracks.break_frames[0] = 1;  // It cracks, but both sides stay.
  EXPECT_NEAR(area_in(row.culled({.hides_cracks = true, .see_through = glass})), 22, 1e-6);
}

TEST(Cull, KeepsOriginalFacesThatTouchAnotherObject) {
  PartingRow row;
  for (ShardMesh& mesh : row.meshes.shards) {
    for (ShardVertex& vertex : mesh.vertices) vertex.interior = false;
  }
  EXPECT_NEAR(area_in(row.culled()), 24, 1e-6);
}

TEST(Cull, KeepsTheFacesAroundAShardThatShrinks) {
  PartingRow row;
  row.tracks.scales.assign(12, 1);
  row.tracks.scales[row.tracks.slot(2, 0)] = 0.5;
  EXPECT_NEAR(area_in(row.culled()), 22, 1e-6);
}

}  // namespace
}  // namespace shatter::testing
