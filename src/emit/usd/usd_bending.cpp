#include "emit/usd/usd_bending.h"

#include <algorithm>
#include <map>

#include "encode/blend_table.h"

namespace shatter {
namespace {

/// As blended_pose(), without the poses of all the shards that have no say in it.
PlayedPose mixed_at(const Blend& blend, const Tracks& tracks, Index shard, int frame) {
  const auto pose_of = [&](Index other) {
    const Vec3& pivot = tracks.pose(0, other).position;
    const Pose& pose = tracks.pose(frame, other);
    return PlayedPose{pivot, pose.position - pivot, pose.rotation, pivot,
                      tracks.scale(frame, other)};
  };
  PoseMixer mixer(shard, pose_of(shard), frame, blend.arm_exponent);
  for (const Influence& influence : blend.influences)
    mixer.add(influence, tearing_frame(influence, tracks), pose_of(influence.shard));
  return mixer.mixed();
}

/// `shape` is that of the frame before, which a shard of no size keeps.
void bend(BentShape& shape, const ShardMeshes& meshes, const Tracks& tracks, Index shard,
          int frame) {
  const double scale = tracks.scale(frame, shard);
  if (scale == 0) return;
  const Pose& own = tracks.pose(frame, shard);
  const Quat back = inverse(own.rotation);
  const ShardMesh& mesh = meshes.shards[shard];
  std::map<Index, PlayedPose> poses;
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const ShardVertex& vertex = mesh.vertices[i];
    if (vertex.blend == no_index) continue;
    const auto [entry, is_new] = poses.try_emplace(vertex.blend);
    PlayedPose& pose = entry->second;
    if (is_new)
      pose = mixed_at(meshes.blends[vertex.blend - meshes.first_blend], tracks, shard, frame);
    const Vec3 at = pose.place(to_double(mesh.positions[vertex.position]));
    shape.points[vertex.position] = to_float(rotate(back, at - own.position) / scale);
    shape.normals[i] = to_float(rotate(back * pose.rotation, to_double(vertex.normal)));
  }
}

bool strays(const BentShape& a, const BentShape& b, double limit) {
  return !std::ranges::equal(a.points, b.points, [&](const Vec3f& p, const Vec3f& q) {
    return distance(to_double(p), to_double(q)) <= limit;
  });
}

}  // namespace

BentShapes bent_shapes(const ShardMeshes& meshes, const Tracks& tracks, Index shard,
                       double tolerance) {
  const ShardMesh& mesh = meshes.shards[shard];
  const Vec3 pivot = to_double(to_float(tracks.pose(0, shard).position));
  BentShape now;
  for (const Vec3f& point : mesh.positions)
    now.points.push_back(to_float(to_double(point) - pivot));
  for (const ShardVertex& vertex : mesh.vertices) now.normals.push_back(vertex.normal);
  BentShapes kept{{0}, {now}};
  if (std::ranges::all_of(mesh.vertices, [](const ShardVertex& v) { return v.blend == no_index; }))
    return kept;

  // Every frame that is left out is within half the tolerance of the key before it, and so is the
  // key after it.
  for (int frame = 1; frame < tracks.frame_count; ++frame) {
    BentShape before = now;
    bend(now, meshes, tracks, shard, frame);
    if (!strays(now, kept.shapes.back(), tolerance / 2)) continue;
    if (kept.frames.back() < frame - 1) {
      kept.frames.push_back(frame - 1);
      kept.shapes.push_back(std::move(before));
    }
    kept.frames.push_back(frame);
    kept.shapes.push_back(now);
  }
  return kept;
}

}  // namespace shatter
