#include "simplify/cull.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/groups.h"
#include "base/parallel.h"
#include "geometry/point_numbers.h"
#include "scene/cracks.h"
#include "scene/look_alike.h"
#include "simplify/assembly.h"

namespace shatter {
namespace {

/// Equal for shards that always have the same pose: empty if it never moves, and otherwise each
/// frame at which its owner changes, with that owner. One that changes size is like no other.
std::vector<Index> history_of(const Tracks& tracks, Index shard, bool shares_chunk_poses) {
  std::vector<Index> history;
  bool moves = false;
  for (int frame = 0; frame < tracks.frame_count; ++frame) {
    if (tracks.scale(frame, shard) != 1) return {shard};
    const Index owner = tracks.owner(frame, shard);
    moves = moves || tracks.pose(frame, shard) != tracks.pose(0, shard) ||
            tracks.pose(frame, owner) != tracks.pose(0, owner);
    if (history.empty() || history.back() != owner)
      history.insert(history.end(), {static_cast<Index>(frame), owner});
  }
  if (!moves) return {};
  return shares_chunk_poses ? history : std::vector{shard};
}

Grouped<> members_of(const std::vector<Index>& group_of) {
  return group_indices(group_of.size(), group_of.size(),
                       [&](Index shard) { return group_of[shard]; });
}

ShardMesh merged(const std::vector<ShardMesh>& shards, std::span<const Index> members,
                 const std::vector<bool>& hidden) {
  std::size_t position_count = 0;
  for (const Index shard : members) position_count += shards[shard].positions.size();
  PointNumbers numbers(position_count);
  ShardMesh whole;
  std::vector<std::vector<Index>> vertices_at;
  const auto add_vertex = [&](const ShardMesh& mesh, ShardVertex vertex) {
    const auto [number, is_new] = numbers.insert(mesh.positions[vertex.position]);
    if (is_new) {
      whole.positions.push_back(mesh.positions[vertex.position]);
      vertices_at.emplace_back();
    }
    vertex.position = number;
    for (const Index other : vertices_at[number]) {
      const ShardVertex& known = whole.vertices[other];
      const bool both_detailed = known.detail != no_index && vertex.detail != no_index;
      if (look_alike(known, vertex) &&
          (both_detailed ? look_alike(whole.details[known.detail], mesh.details[vertex.detail])
                         : known.detail == vertex.detail)) {
        return other;
      }
    }
    carry_detail(vertex, mesh, whole);
    vertices_at[number].push_back(count_of(whole.vertices));
    whole.vertices.push_back(vertex);
    return vertices_at[number].back();
  };
  for (const Index shard : members) {
    const ShardMesh& mesh = shards[shard];
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
      // An original face has a crack if any of it touches another object, and the rest may show.
      const ShardVertex& first = mesh.vertices[mesh.triangles[t][0]];
      if (first.interior && first.crack != no_index && hidden[first.crack]) continue;
      Triangle triangle = mesh.triangles[t];
      for (Index& corner : triangle) corner = add_vertex(mesh, mesh.vertices[corner]);
      whole.triangles.push_back(triangle);
      whole.material_of.push_back(mesh.material_of[t]);
    }
  }
  std::vector<Index> order(whole.triangles.size());
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::stable_sort(order, {}, [&](Index t) { return whole.material_of[t]; });
  return part_of(whole, order);
}

ShardMesh speck_of(const ShardMesh& mesh) {
  if (mesh.triangles.empty()) return {};
  ShardMesh speck = part_of(mesh, {0});
  speck.positions.resize(1);
  speck.vertices.resize(1);
  speck.triangles[0] = {0, 0, 0};
  return speck;
}

}  // namespace

Culling plan_culling(const Fracture& fracture, const Tracks& tracks, const CullRules& rules) {
  std::vector<std::vector<Index>> histories(tracks.shard_count);
  parallel_for(histories.size(), [&](std::size_t shard) {
    histories[shard] = history_of(tracks, static_cast<Index>(shard), rules.shares_chunk_poses);
  });
  Culling culling;
  std::map<std::vector<Index>, Index> groups;
  for (Index shard = 0; shard < tracks.shard_count; ++shard)
    culling.group_of.push_back(groups.try_emplace(histories[shard], shard).first->second);

  const std::vector<int> frames = crack_frames(fracture, tracks);
  for (std::size_t crack = 0; crack < frames.size(); ++crack) {
    const bool stays_covered = std::ranges::all_of(fracture.cracks[crack], [&](Index bond) {
      const auto [a, b] = fracture.bonds[bond].shards;
      return culling.group_of[a] == culling.group_of[b] &&
             (rules.see_through.empty() || !(rules.see_through[a] || rules.see_through[b]));
    });
    const bool never_drawn = rules.hides_cracks && frames[crack] >= tracks.frame_count;
    culling.hidden.push_back(never_drawn || stays_covered);
  }
  return culling;
}

std::vector<ShardMesh> merge_groups(const std::vector<ShardMesh>& shards, const Culling& culling) {
  const Grouped<> members = members_of(culling.group_of);
  std::vector<ShardMesh> result(shards.size());
  parallel_for(result.size(), [&](std::size_t group) {
    result[group] = merged(shards, members[group], culling.hidden);
  });
  return result;
}

void share_out(std::vector<ShardMesh>& shards, const std::vector<Index>& group_of,
               const std::vector<ShardMesh>& exact) {
  const Grouped<> members = members_of(group_of);
  parallel_for(shards.size(), [&](std::size_t group) {
    if (members[group].empty()) return;
    ShardMesh& whole = shards[group];
    std::vector<Index> kept(whole.triangles.size());
    std::iota(kept.begin(), kept.end(), Index{0});
    for (const Index shard : members[group].subspan(1)) {
      if (kept.size() > 1) {
        shards[shard] = part_of(whole, {kept.back()});
        kept.pop_back();
      } else {
        shards[shard] = speck_of(exact[shard]);
      }
    }
    if (kept.size() < whole.triangles.size()) whole = part_of(whole, kept);
    if (kept.empty()) whole = speck_of(exact[group]);
  });
}

}  // namespace shatter
