#include "encode/plan_blends.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "base/parallel.h"
#include "encode/blend_field.h"
#include "encode/blend_table.h"
#include "geometry/point_numbers.h"
#include "scene/flip_slivers.h"
#include "scene/split_edges.h"

namespace shatter {
namespace {

/// An edge is halved if its ends turn against each other by more than this, at most so often.
constexpr double widest_flat = 10 * std::numbers::pi / 180;
constexpr int most_halvings = 2;

/// The turn along an edge is tried at this many frames, evenly spread and with the last.
constexpr int tried_frames = 16;

bool yields(const Tracks& tracks, std::size_t bond) {
  return bond < tracks.yield_frames.size() &&
         tracks.yield_frames[bond] < std::min(tracks.break_frames[bond], tracks.frame_count);
}

bool is_ductile(const Fracture& fracture, const Bond& bond) {
  return std::ranges::all_of(
      bond.shards, [&](Index shard) { return fracture.substance_of(shard).ductility > 0; });
}

/// What one position of a shard follows.
struct BlendedPoint {
  Index number = 0;  ///< The same for all its copies.
  Blend blend;       ///< No influences if it follows its own shard alone.
};

bool any_is_blended(std::span<const BlendedPoint> points) {
  return std::ranges::any_of(points, [](const auto& p) { return !p.blend.influences.empty(); });
}

/// Per shard and position.
using BlendedPoints = std::vector<std::vector<BlendedPoint>>;

BlendedPoints blended_points(const ShardMeshes& meshes, const BlendField& field,
                             const Tracks& tracks) {
  std::size_t position_count = 0;
  for (const ShardMesh& mesh : meshes.shards) position_count += mesh.positions.size();
  PointNumbers numbers(position_count);
  std::vector<std::vector<std::pair<Index, Index>>> copies;  // Per point: shards and positions.
  BlendedPoints result(meshes.shards.size());
  for (Index shard = 0; shard < meshes.shards.size(); ++shard) {
    for (const Vec3f& position : meshes.shards[shard].positions) {
      const auto [number, is_new] = numbers.insert(position);
      if (is_new) copies.emplace_back();
      copies[number].emplace_back(shard, count_of(result[shard]));
      result[shard].push_back({number});
    }
  }
  parallel_blocks(copies.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (const auto& own : std::span(copies).subspan(begin, end - begin)) {
      std::vector<Index> shards;
      for (const auto& [shard, position] : own) {
        if (shards.empty() || shards.back() != shard) shards.push_back(shard);
      }
      const Vec3 point = to_double(meshes.shards[own[0].first].positions[own[0].second]);
      const Blend all = field.at(point, shards);
      if (all.influences.empty()) continue;
      for (const auto& [shard, position] : own) {
        Blend joined = field.joined_to(shard, all, tracks);
        if (joined.influences.size() > 1) result[shard][position].blend = std::move(joined);
      }
    }
  });
  return result;
}

/// An edge by the numbers of its points, so that it is halved in every shard that has it.
using SharedEdge = std::pair<Index, Index>;

using TriedFrames = std::map<int, std::vector<PlayedPose>>;

std::vector<SharedEdge> edges_that_curve(Index shard, const ShardMesh& mesh,
                                         std::span<const BlendedPoint> points, const Tracks& tracks,
                                         const TriedFrames& tried) {
  std::vector<SharedEdge> edges;
  if (!any_is_blended(points)) return edges;
  const double least_cosine = std::cos(widest_flat / 2);
  std::vector<Quat> turns(points.size());
  for (const auto& [frame, poses] : tried) {
    for (std::size_t p = 0; p < points.size(); ++p)
      turns[p] = blended_pose(shard, points[p].blend, tracks, frame, poses).rotation;
    for (const Triangle& triangle : mesh.triangles) {
      for (std::size_t k = 0; k < 3; ++k) {
        const Index a = mesh.vertices[triangle[k]].position;
        const Index b = mesh.vertices[triangle[(k + 1) % 3]].position;
        if (std::abs(dot(turns[a], turns[b])) < least_cosine)
          edges.emplace_back(std::minmax(points[a].number, points[b].number));
      }
    }
  }
  return edges;
}

/// Returns whether there were any.
bool halve_edges_that_curve(ShardMeshes& meshes, const BlendedPoints& points,
                            const Fracture& fracture, const Tracks& tracks) {
  TriedFrames tried;
  for (int i = 1; i <= tried_frames; ++i) {
    const int frame = (tracks.frame_count - 1) * i / tried_frames;
    tried[frame] = true_poses(tracks, frame);
  }
  std::vector<std::vector<SharedEdge>> found(points.size());
  parallel_for(points.size(), [&](std::size_t i) {
    const auto shard = static_cast<Index>(i);
    if (fracture.substance_of(shard).ductility > 0)
      found[i] = edges_that_curve(shard, meshes.shards[i], points[i], tracks, tried);
  });
  std::set<SharedEdge> edges;
  for (const std::vector<SharedEdge>& own : found) edges.insert(own.begin(), own.end());
  if (edges.empty()) return false;
  parallel_for(points.size(), [&](std::size_t shard) {
    split_edges(meshes.shards[shard], [&](Index a, Index b) {
      return edges.contains(std::minmax(points[shard][a].number, points[shard][b].number));
    });
  });
  return true;
}

void flip_slivers_that_bend(ShardMeshes& meshes, const BlendedPoints& points) {
  parallel_for(points.size(), [&](std::size_t shard) {
    if (any_is_blended(points[shard])) flip_slivers(meshes.shards[shard]);
  });
}

/// Gives equal blends one number.
class BlendList {
 public:
  explicit BlendList(bool serves_any_motion) : serves_any_motion_(serves_any_motion) {}

  Index number_of(const Blend& blend, Index shard) {
    // In another motion other bonds tear, and then two shards' blends differ where these do not.
    std::pair<Index, Blend> key{serves_any_motion_ ? shard : no_index, blend};
    for (Influence& influence : key.second.influences) {
      if (serves_any_motion_) influence.bond = no_index;
    }
    const auto [entry, is_new] = numbers_.try_emplace(std::move(key), count_of(blends_));
    if (is_new) blends_.push_back(blend);
    return entry->second;
  }

  [[nodiscard]] const std::vector<Blend>& blends() const { return blends_; }

 private:
  bool serves_any_motion_;
  std::vector<Blend> blends_;
  std::map<std::pair<Index, Blend>, Index> numbers_;
};

}  // namespace

bool has_bends(const Tracks& tracks) {
  for (std::size_t bond = 0; bond < tracks.yield_frames.size(); ++bond) {
    if (yields(tracks, bond)) return true;
  }
  return false;
}

bool can_bend(const Fracture& fracture) {
  return std::ranges::any_of(fracture.bonds,
                             [&](const Bond& bond) { return is_ductile(fracture, bond); });
}

void plan_blends(const Fracture& fracture, const Tracks& tracks, std::span<ShardMeshes*> levels,
                 const BlendRules& rules) {
  std::vector<bool> bends(fracture.bonds.size());
  for (std::size_t bond = 0; bond < bends.size(); ++bond) {
    bends[bond] =
        rules.serves_any_motion ? is_ductile(fracture, fracture.bonds[bond]) : yields(tracks, bond);
  }
  const BlendField field(fracture, std::move(bends));
  const Index first_blend = count_of(fracture.cracks);
  BlendList list(rules.serves_any_motion);
  int halvings = rules.adds_triangles && !rules.serves_any_motion ? most_halvings : 0;
  for (ShardMeshes* meshes : levels) {
    BlendedPoints points = blended_points(*meshes, field, tracks);
    flip_slivers_that_bend(*meshes, points);
    while (halvings-- > 0 && halve_edges_that_curve(*meshes, points, fracture, tracks)) {
      points = blended_points(*meshes, field, tracks);
      flip_slivers_that_bend(*meshes, points);
    }
    halvings = 0;
    for (Index shard = 0; shard < points.size(); ++shard) {
      for (ShardVertex& vertex : meshes->shards[shard].vertices) {
        Blend& blend = points[shard][vertex.position].blend;
        if (blend.influences.empty()) continue;
        blend.crack = vertex.interior ? vertex.crack : no_index;
        vertex.blend = first_blend + list.number_of(blend, shard);
      }
    }
  }
  for (ShardMeshes* meshes : levels) {
    meshes->blends = list.blends();
    meshes->first_blend = first_blend;
  }
}

}  // namespace shatter
