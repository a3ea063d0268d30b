#include "simplify/levels.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"
#include "geometry/search/surface_index.h"
#include "simplify/collapser.h"
#include "simplify/draw_order.h"

namespace shatter {
namespace {

/// The farthest from `to` of the corners of `from`, and with `between` of its middles of edges and
/// centres of triangles too.
double farthest_from(const Surface& from, const Surface& to, bool between) {
  if (to.triangles.empty()) return 0;
  const SurfaceIndex index(to);
  double farthest = 0;
  const auto visit = [&](const Vec3& point) {
    if (index.nearest(point, farthest)) return;
    if (const auto found = index.nearest(point)) farthest = std::max(farthest, found->distance);
  };
  for (const Vec3& position : from.positions) visit(position);
  for (std::size_t t = 0; t < from.triangles.size() && between; ++t) {
    const auto [a, b, c] = from.corners(t);
    for (const Vec3& point : {(a + b) / 2, (b + c) / 2, (c + a) / 2, (a + b + c) / 3}) visit(point);
  }
  return farthest;
}

double deviation_between(const std::vector<ShardMesh>& exact, const std::vector<ShardMesh>& light) {
  std::vector<double> per_shard(exact.size() + 1);
  parallel_for(exact.size(), [&](std::size_t shard) {
    const Surface fine = surface_of(exact[shard]);
    const Surface coarse = surface_of(light[shard]);
    per_shard[shard] =
        std::max(farthest_from(fine, coarse, false), farthest_from(coarse, fine, true));
  });
  return std::ranges::max(per_shard);
}

/// All of `meshes` but its shards.
ShardMeshes with_shards(const ShardMeshes& meshes, std::vector<ShardMesh> shards) {
  ShardMeshes result = meshes;
  result.shards = std::move(shards);
  return result;
}

}  // namespace

DetailLevels detail_levels(const ShardMeshes& exact, const DetailOptions& options,
                           const Culling* culling) {
  DetailLevels levels;
  const bool is_over =
      options.triangles && std::cmp_greater(triangle_count(exact), *options.triangles);
  if (!is_over && culling == nullptr && options.lods.empty()) return levels;

  std::vector<Index> group_of(exact.shards.size());
  std::iota(group_of.begin(), group_of.end(), Index{0});
  std::optional<ShardMeshes> culled;
  if (culling != nullptr) {
    group_of = culling->group_of;
    culled = with_shards(exact, merge_groups(exact.shards, *culling));
  }
  const ShardMeshes& start = culled ? *culled : exact;
  std::vector<Index> member_counts(group_of.size());
  for (const Index group : group_of) ++member_counts[group];
  Collapser collapser(start, std::move(member_counts));
  if (culled) collapser.remove_redundant();

  const auto level_within = [&](std::size_t most, std::string_view key) {
    collapser.reduce_to(most);
    if (collapser.triangle_count() > most) {
      fail(ErrorKind::unmet,
           "over budget: {} is {}, but the least that keeps these {} shards whole is {} triangles; "
           "raise it, or use fewer shards",
           key, most, exact.shards.size(), collapser.triangle_count());
    }
    DetailLevel level{with_shards(exact, collapser.shards())};
    level.max_deviation = deviation_between(start.shards, level.meshes.shards);
    share_out(level.meshes.shards, group_of, exact.shards);
    order_for_vertex_cache(level.meshes);
    return level;
  };
  if (is_over || culled) {
    levels.main = level_within(options.triangles ? *options.triangles : collapser.triangle_count(),
                               "output.triangles");
  }
  for (const int most : options.lods)
    levels.lods.push_back(level_within(most, "a level of output.lods"));
  return levels;
}

}  // namespace shatter
