#include "encode/motion.h"

#include <algorithm>

#include "geometry/random.h"

namespace shatter::testing {

CubeRow::CubeRow(Index count, int frame_count, const Vec3& origin) {
  tracks = {frame_count, 60, count};
  const double side = 1.0 / count;
  for (Index shard = 0; shard < count; ++shard) {
    ShardMesh& mesh = meshes.shards.emplace_back();
    for (Index corner = 0; corner < 8; ++corner) {
      const Index plane = shard + corner / 4;
      const bool cut = plane > 0 && plane < count;
      mesh.positions.push_back(
          to_float(origin + Vec3{1.0 * plane, 1.0 * (corner >> 1 & 1), 1.0 * (corner & 1)} * side));
      vertices.push_back({mesh.positions.back(),
                          {0, 0, 1},
                          {playback_u(cut, plane - 1), playback_v(shard, count)}});
    }
    tracks.poses.push_back({origin + Vec3{shard + 0.5, 0.5, 0.5} * side, {}});
    if (shard == 0) continue;
    fracture.bonds.push_back({{shard - 1, shard}});
    fracture.cracks.push_back({shard - 1});
  }
  tracks.poses.resize(tracks.slot(frame_count, 0));
  move([](Index /*shard*/, const Vec3& pivot, double /*seconds*/) { return Pose{pivot, {}}; });
}

void CubeRow::move(const std::function<Pose(Index, const Vec3&, double)>& pose_at) {
  for (int frame = 1; frame < tracks.frame_count; ++frame) {
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      tracks.poses[tracks.slot(frame, shard)] =
          pose_at(shard, tracks.poses[shard].position, 1.0 * frame / tracks.fps);
    }
  }
}

void CubeRow::scatter(std::uint64_t seed, double speed, double flight) {
  move([&](Index shard, const Vec3& pivot, double seconds) {
    Random random = Random(seed).fork(shard);
    const double t = std::min(seconds, flight);
    const Vec3 velocity = random.in_unit_ball() * speed;
    const Quat spin = rotation_about(random.direction(), 12 * t);
    const Quat wobble = rotation_about(random.direction(), 2 * t);
    return Pose{pivot + velocity * t + earth_gravity * (t * t / 2), wobble * spin};
  });
}

void CubeRow::fall_and_split(int frame) {
  const Index half = tracks.shard_count / 2;
  const Vec3 axis = normalized(Vec3{1, 2, 3});
  move([&](Index shard, const Vec3& pivot, double t) {
    const double apart = shard < half ? 0 : std::max(t - (frame - 1.0) / tracks.fps, 0.0);
    const Pose whole{earth_gravity * (t * t / 2), rotation_about(axis, 5 * t)};
    return Pose{place(whole, {}, pivot + Vec3{apart, 0, 0}), whole.rotation};
  });
  tracks.owners.assign(tracks.poses.size(), 1);
  for (int later = frame; later < tracks.frame_count; ++later) {
    std::fill_n(&tracks.owners[tracks.slot(later, half)], tracks.shard_count - half, half + 1);
  }
  tracks.break_frames.assign(fracture.bonds.size(), tracks.frame_count);
  tracks.break_frames[half - 1] = frame;
}

Encoded CubeRow::encoded(const EncodeOptions& options) const {
  Warnings warnings;
  return encode(fracture, meshes, tracks, earth_gravity, options, warnings);
}

Vec3 CubeRow::true_position(std::size_t vertex, int frame) const {
  const auto shard = static_cast<Index>(vertex / 8);
  return place(tracks.pose(frame, shard), tracks.poses[shard].position,
               to_double(vertices[vertex].position));
}

double CubeRow::error_on(const GpuPlayer& gpu) const {
  double error = 0;
  for (int frame = 0; frame < tracks.frame_count; ++frame) {
    const std::vector<GpuResult> played = gpu.play(vertices, 1.0 * frame / tracks.fps);
    for (std::size_t v = 0; v < played.size(); ++v) {
      const double gap = distance(to_double(played[v].position), true_position(v, frame));
      error = std::isnan(gap) ? infinity : std::max(error, gap);
    }
  }
  return error;
}

}  // namespace shatter::testing
