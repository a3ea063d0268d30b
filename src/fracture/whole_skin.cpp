// Each shard is cut on its own, so two that share a seam may divide it differently, and round its
// corners differently. Only the edges of the skin that find no partner are looked at.

#include "fracture/whole_skin.h"

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"
#include "geometry/point_numbers.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// How near a corner must be to an edge or another corner, as shares of the model's size. Each is
/// tried on what the one before left. The last covers the cutter's widest tolerance.
constexpr std::array seam_reaches{1e-10, 1e-7, 1e-6, 1e-5};

using PointPair = std::pair<Index, Index>;

/// An edge at which a shard's skin ends.
struct RimEdge {
  PointPair own;     ///< Among the shard's positions.
  PointPair shared;  ///< Among Seams::points.
};

struct Seams {
  std::vector<Vec3> points;                ///< Distinct in single precision.
  std::vector<std::vector<RimEdge>> rims;  ///< Per shard.
  std::vector<PointPair> loose;  ///< Sorted, lower point first: not walked as often each way.
};

PointPair lower_first(PointPair pair) { return std::minmax(pair.first, pair.second); }

std::vector<RimEdge> rim_of(const Piece& piece, bool is_shell) {
  const Surface& surface = piece.surface;
  std::vector<char> on_cut(surface.positions.size(), static_cast<char>(is_shell));
  for (Index t = 0; t < piece.origins.size(); ++t) {
    if (!piece.origins[t].is_cut()) continue;
    for (const Index corner : surface.triangles[t]) on_cut[corner] = 1;
  }
  std::vector<Index> beside_cuts;
  for (Index t = 0; t < piece.origins.size(); ++t) {
    const auto& [a, b, c] = surface.triangles[t];
    if (!piece.origins[t].is_cut() && on_cut[a] + on_cut[b] + on_cut[c] > 1)
      beside_cuts.push_back(t);
  }
  std::vector<RimEdge> rim;
  for (const Index side : unpaired_sides(surface, beside_cuts)) {
    const PointPair ends{tail_of(surface, side), head_of(surface, side)};
    if (on_cut[ends.first] + on_cut[ends.second] == 2) rim.push_back({ends, {}});
  }
  return rim;
}

Seams find_seams(const Fracture& fracture) {
  Seams seams;
  seams.rims.resize(fracture.shards.size());
  parallel_for(seams.rims.size(), [&](std::size_t shard) {
    seams.rims[shard] = rim_of(fracture.shards[shard].piece, fracture.solid->shell_thickness > 0);
  });
  std::size_t edge_count = 0;
  for (const std::vector<RimEdge>& rim : seams.rims) edge_count += rim.size();

  PointNumbers numbers(2 * edge_count);
  TupleNumbers<2> edges(edge_count);
  std::vector<std::pair<PointPair, int>> balances;
  for (std::size_t shard = 0; shard < seams.rims.size(); ++shard) {
    const auto number_of = [&](Index position) {
      const Vec3& point = fracture.shards[shard].piece.surface.positions[position];
      const auto [number, is_new] = numbers.insert(to_float(point));
      if (is_new) seams.points.push_back(point);
      return number;
    };
    for (RimEdge& edge : seams.rims[shard]) {
      edge.shared = {number_of(edge.own.first), number_of(edge.own.second)};
      const PointPair ends = lower_first(edge.shared);
      if (ends.first == ends.second) continue;
      const auto [number, is_new] = edges.insert({ends.first, ends.second});
      if (is_new) balances.emplace_back(ends, 0);
      balances[number].second += ends == edge.shared ? 1 : -1;
    }
  }
  for (const auto& [ends, balance] : balances) {
    if (balance != 0) seams.loose.push_back(ends);
  }
  std::ranges::sort(seams.loose);
  return seams;
}

/// What brings loose edges together.
struct SeamMends {
  std::vector<Index> moved_to;  ///< Per point.
  std::map<PointPair, std::vector<Index>>
      gained;  ///< By loose edge, in order from its lower point.
  bool changes = false;
};

SeamMends plan_mends(const Seams& seams, double reach) {
  std::vector<Index> ends;
  for (const auto& [a, b] : seams.loose) ends.insert(ends.end(), {a, b});
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  std::vector<Box> boxes(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) boxes[i].add(seams.points[ends[i]]);
  const Bvh tree(boxes);

  SeamMends mends;
  DisjointSets same(seams.points.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    tree.near(boxes[i].padded(reach), [&](Index other) {
      if (distance(boxes[i].min, boxes[other].min) > reach) return;
      if (same.join(ends[i], ends[other])) mends.changes = true;
    });
  }
  for (Index point = 0; point < seams.points.size(); ++point)
    mends.moved_to.push_back(same.find(point));

  std::vector<std::pair<double, Index>> found;
  for (const PointPair& edge : seams.loose) {
    const Index from = mends.moved_to[edge.first];
    const Index to = mends.moved_to[edge.second];
    if (from == to) continue;
    const Vec3& start = seams.points[from];
    const Vec3 along = seams.points[to] - start;
    found.clear();
    tree.near(bounds_of(std::array{start, seams.points[to]}).padded(reach), [&](Index end) {
      const Index point = ends[end];
      if (mends.moved_to[point] != point || point == from || point == to) return;
      const double t = dot(seams.points[point] - start, along) / length_squared(along);
      if (t > 0 && t < 1 && distance(start + along * t, seams.points[point]) <= reach)
        found.emplace_back(t, point);
    });
    std::ranges::sort(found);
    for (const auto& [t, point] : found) mends.gained[edge].push_back(point);
  }
  mends.changes = mends.changes || !mends.gained.empty();
  return mends;
}

/// Fans each triangle that has one of these edges out from its opposite corner.
void split_edges(Shard& shard, const std::map<PointPair, std::vector<Index>>& inner_positions) {
  std::vector<Triangle>& triangles = shard.piece.surface.triangles;
  std::vector<Triangle> result;
  std::vector<Origin> origins;
  std::vector<Index> cracks;
  std::vector<std::pair<Triangle, int>>
      pending;  // With a bit for each side that is yet to look at.
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    pending.emplace_back(triangles[t], 7);
    while (!pending.empty()) {
      const auto [corners, sides] = pending.back();
      pending.pop_back();
      if (sides == 0) {
        result.push_back(corners);
        continue;
      }
      const int k = std::countr_zero(static_cast<unsigned>(sides));
      const int after = (k + 1) % 3;
      const auto entry = inner_positions.find({corners[k], corners[after]});
      if (entry == inner_positions.end()) {
        pending.emplace_back(corners, sides & ~(1 << k));
        continue;
      }
      const std::vector<Index>& inner = entry->second;
      for (std::size_t i = 0; i <= inner.size(); ++i) {
        Triangle part = corners;
        if (i > 0) part[k] = inner[i - 1];
        if (i < inner.size()) part[after] = inner[i];
        const int kept = (i == 0 ? 1 << (k + 2) % 3 : 0) | (i == inner.size() ? 1 << after : 0);
        pending.emplace_back(part, sides & kept);
      }
    }
    origins.resize(result.size(), shard.piece.origins[t]);
    // Until bonds are found, a new shard has none.
    cracks.resize(result.size(), t < shard.crack_of.size() ? shard.crack_of[t] : no_index);
  }
  triangles = std::move(result);
  shard.piece.origins = std::move(origins);
  shard.crack_of = std::move(cracks);
}

void mend_shard(Shard& shard, std::span<const RimEdge> rim, const Seams& seams,
                const SeamMends& mends) {
  std::vector<Vec3>& positions = shard.piece.surface.positions;
  std::map<PointPair, std::vector<Index>> inner_positions;
  for (const auto& [own, shared] : rim) {
    positions[own.first] = seams.points[mends.moved_to[shared.first]];
    positions[own.second] = seams.points[mends.moved_to[shared.second]];
    const auto entry = mends.gained.find(lower_first(shared));
    if (entry == mends.gained.end() || inner_positions.contains(own)) continue;
    std::vector<Index> added;
    for (const Index point : entry->second) {
      added.push_back(count_of(positions));
      positions.push_back(seams.points[point]);
    }
    if (shared != entry->first) std::ranges::reverse(added);
    inner_positions[{own.second, own.first}] = {added.rbegin(), added.rend()};
    inner_positions[own] = std::move(added);
  }
  if (!inner_positions.empty()) split_edges(shard, inner_positions);
}

}  // namespace

std::optional<Fracture> with_whole_skin(const Fracture& fracture) {
  std::optional<Fracture> mended;
  Seams seams = find_seams(fracture);
  if (seams.loose.empty()) return mended;

  // Far from the origin, single precision is coarser than any share of the size.
  const Box box = bounds_of(fracture.solid->mesh.surface.positions);
  const Vec3 farthest = max_each(abs_each(box.min), abs_each(box.max));
  const double scale = std::max(box.size(), farthest[max_axis(farthest)] / 50);
  for (const double reach : seam_reaches) {
    const SeamMends mends = plan_mends(seams, reach * scale);
    if (!mends.changes) continue;
    if (!mended) mended = fracture;
    parallel_for(seams.rims.size(), [&](std::size_t shard) {
      mend_shard(mended->shards[shard], seams.rims[shard], seams, mends);
    });
    seams = find_seams(*mended);
    if (seams.loose.empty()) break;
  }
  return mended;
}

}  // namespace shatter
