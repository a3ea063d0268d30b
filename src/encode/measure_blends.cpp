#include "encode/measure_blends.h"

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "encode/blend_table.h"
#include "encode/player.h"

namespace shatter {
namespace {

/// The points that have one blend.
struct BlendedSet {
  Index shard = 0;
  const Blend* blend = nullptr;
  std::vector<Vec3f> points;
};

/// Copies of a point play alike, so one of them serves. A shard that shrinks has let go by then.
std::vector<BlendedSet> blended_sets(const ShardMeshes& meshes) {
  std::vector<BlendedSet> sets;
  std::map<Blend, std::size_t> places;
  for (Index shard = 0; shard < meshes.shards.size(); ++shard) {
    const ShardMesh& mesh = meshes.shards[shard];
    std::vector<bool> seen(mesh.positions.size());
    for (const ShardVertex& vertex : mesh.vertices) {
      if (vertex.blend == no_index || seen[vertex.position]) continue;
      seen[vertex.position] = true;
      const Blend& blend = meshes.blends[vertex.blend - meshes.first_blend];
      const auto [entry, is_new] =
          places.try_emplace({no_index, blend.influences, blend.arm_exponent}, sets.size());
      if (is_new) sets.push_back({shard, &blend});
      std::vector<Vec3f>& points = sets[entry->second].points;
      const Vec3f& point = mesh.positions[vertex.position];
      if (points.empty() || points.back() != point) points.push_back(point);
    }
  }
  return sets;
}

bool are_alike(const PlayedPose& a, const PlayedPose& b) {
  return a.pivot == b.pivot && a.offset == b.offset && a.rotation == b.rotation &&
         a.scale == b.scale;
}

/// Whether it can be other than at the frame before, and other than its own shard's rigid pose.
bool is_news(const BlendedSet& set, const Tracks& tracks, int frame,
             const std::vector<bool>& moved) {
  bool changes = false;
  bool bends = false;
  for (const Influence& influence : set.blend->influences) {
    const int tears = tearing_frame(influence, tracks);
    changes = changes || tears == frame || (tears > frame && moved[influence.shard]);
    bends = bends || (tears > frame &&
                      tracks.owner(frame, influence.shard) != tracks.owner(frame, set.shard));
  }
  return changes && bends;
}

}  // namespace

void measure_blends(PlaybackMeasures& measures, const Animation& animation, const Tracks& tracks,
                    const ShardMeshes& meshes) {
  constexpr std::size_t block = 16;
  const std::vector<BlendedSet> sets = blended_sets(meshes);
  const Player player(animation);
  std::vector<PlaybackMeasures> parts((tracks.frame_count + block - 1) / block);
  parallel_blocks(tracks.frame_count, block, [&](std::size_t begin, std::size_t end) {
    PlaybackMeasures& part = parts[begin / block];
    std::vector<PlayedPose> before = player.poses(static_cast<double>(begin) - 1);
    std::vector<bool> moved(tracks.shard_count);
    for (auto frame = static_cast<int>(std::max<std::size_t>(begin, 1));
         frame < static_cast<int>(end); ++frame) {
      std::vector<PlayedPose> played = player.poses(frame);
      const std::vector<PlayedPose> truth = true_poses(tracks, frame);
      for (Index shard = 0; shard < tracks.shard_count; ++shard) {
        moved[shard] = !are_alike(played[shard], before[shard]) ||
                       tracks.pose(frame, shard) != tracks.pose(frame - 1, shard);
      }
      for (const BlendedSet& set : sets) {
        if (!is_news(set, tracks, frame, moved)) continue;
        const PlayedPose pose = blended_pose(set.shard, *set.blend, tracks, frame, played);
        const PlayedPose wanted = blended_pose(set.shard, *set.blend, tracks, frame, truth);
        for (const Vec3f& point : set.points) {
          const Vec3 at = pose.place(to_double(point));
          part.max_error = std::max(part.max_error, distance(at, wanted.place(to_double(point))));
          part.bounds.add(at);
        }
      }
      before = std::move(played);
    }
  });
  Box reached;
  for (const PlaybackMeasures& part : parts) {
    measures.max_error = std::max(measures.max_error, part.max_error);
    reached.add(part.bounds);
  }
  // The margin is for the arcs between frames.
  if (!reached.empty()) measures.bounds.add(reached.padded(reached.size() / 50));
}

}  // namespace shatter
