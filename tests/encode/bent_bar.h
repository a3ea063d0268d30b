#pragma once

#include <map>
#include <numbers>

#include "encode/encode.h"
#include "encode/gpu.h"
#include "encode/plan_blends.h"
#include "fracture/cutting.h"
#include "fracture/shard_meshes.h"

namespace shatter::testing {

/// A bar of length 1 along X, in ten slices. Bond i joins slices i and i + 1.
struct BentBar {
  static constexpr Index slices = 10;
  static constexpr int frame_count = 21;
  static constexpr double thickness = 0.03;

  Fracture fracture;
  Tracks tracks{frame_count, 60, slices};

  /// From frame 2 on it folds down at bond `hinge`, until the halves are at a right angle. With
  /// `tumbles` it flies and turns meanwhile.
  explicit BentBar(Index hinge = 4, bool tumbles = true) {
    const Box box{{0, -thickness / 2, -thickness / 2}, {1, thickness / 2, thickness / 2}};
    std::vector<Vec3> sites;
    for (Index i = 0; i < slices; ++i) sites.push_back({(i + 0.5) / slices, 0, 0});
    fracture = cut_once({box_surface(box)}, cells_of(sites, box.padded(1)));
    fracture.parts[0].substance.ductility = 120;
    tracks.break_frames.assign(slices - 1, frame_count);
    tracks.yield_frames = tracks.break_frames;
    tracks.yield_frames[hinge] = 2;
    const Vec3 joint = fracture.bonds[hinge].centre;
    for (int frame = 0; frame < frame_count; ++frame) {
      const double t = std::max(frame - 1, 0) / (frame_count - 2.0);
      const Pose fold{joint, rotation_about({0, 0, -1}, t * std::numbers::pi / 2)};
      const double flown = tumbles ? t : 0;
      const Pose flight{Vec3{1, 2, 0} * flown,
                        rotation_about(normalized(Vec3{1, 2, 3}), 5 * flown)};
      for (Index shard = 0; shard < slices; ++shard) {
        Pose pose{fracture.shards[shard].mass.centre, {}};
        const bool folds = shard > hinge && t > 0;
        if (folds) pose = {place(fold, joint, pose.position), fold.rotation};
        tracks.poses.push_back({place(flight, {}, pose.position), flight.rotation * pose.rotation});
        tracks.owners.push_back(folds ? hinge + 1 : 0);
      }
    }
  }

  [[nodiscard]] ShardMeshes blended(const BlendRules& rules = {.adds_triangles = true}) const {
    ShardMeshes meshes = shard_meshes(fracture);
    std::array levels{&meshes};
    plan_blends(fracture, tracks, levels, rules);
    return meshes;
  }

  [[nodiscard]] Encoded encoded(const ShardMeshes& meshes, const EncodeOptions& options) const {
    Warnings warnings;
    return encode(fracture, meshes, tracks, {}, options, warnings);
  }
};

/// As the merged OBJ has them.
inline std::vector<GpuVertex> gpu_vertices(const ShardMeshes& meshes) {
  std::vector<GpuVertex> vertices;
  for (Index shard = 0; shard < meshes.shards.size(); ++shard) {
    for (const ShardVertex& vertex : meshes.shards[shard].vertices) {
      vertices.push_back({meshes.shards[shard].positions[vertex.position],
                          vertex.normal,
                          {playback_u(vertex), playback_v(shard, count_of(meshes.shards))}});
    }
  }
  return vertices;
}

/// The farthest apart that two corners are played, of those on the original surface that coincide.
inline double widest_gap(std::span<const GpuVertex> rest, std::span<const GpuResult> played) {
  std::map<std::array<float, 3>, Box> places;
  for (std::size_t v = 0; v < rest.size(); ++v) {
    const auto& [x, y, z] = rest[v].position;
    if (!std::isfinite(length(to_double(played[v].position)))) return infinity;
    if (rest[v].uv.x <= 0) places[{x, y, z}].add(to_double(played[v].position));
  }
  double widest = 0;
  for (const auto& [point, box] : places) widest = std::max(widest, length(box.extent()));
  return widest;
}

}  // namespace shatter::testing
