#include "encode/precision.h"

#include <algorithm>

#include "base/parallel.h"
#include "encode/packed_layout.h"

namespace shatter {
namespace {

/// How far rounding three numbers moves a point, in steps.
constexpr double half_diagonal = 0.8661;

}  // namespace

double float_spacing(double size) { return std::ldexp(1, std::ilogb(std::max(size, 1e-30)) - 23); }

std::vector<Leadership> find_leaders(const Tracks& tracks, std::span<const ShardShape> shapes) {
  std::vector<Leadership> leaders(shapes.size());
  for (int frame = 0; frame < (tracks.owners.empty() ? 1 : tracks.frame_count); ++frame) {
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      const Index owner = tracks.owner(frame, shard);
      if (frame > 0 && owner == tracks.owner(frame - 1, shard)) continue;
      Leadership& leader = leaders[owner];
      if (leader.from < 0) leader.from = frame;
      leader.radius = std::max(
          leader.radius, distance(shapes[owner].pivot, shapes[shard].pivot) + shapes[shard].radius);
    }
  }
  return leaders;
}

double farthest_travel(const Tracks& tracks) {
  std::vector<double> per_frame(tracks.frame_count);
  parallel_for(per_frame.size(), [&](std::size_t frame) {
    Vec3 most;
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      const Pose& pose = tracks.pose(static_cast<int>(frame), shard);
      most = max_each(abs_each(pose.position - tracks.poses[shard].position), most);
    }
    per_frame[frame] = most[max_axis(most)];
  });
  return *std::ranges::max_element(per_frame);
}

double choose_position_step(double allowed_error, double travel, bool has_margin) {
  const double wanted = allowed_error / half_diagonal;
  const double two_bytes = travel / 32'700;
  const double three_bytes = travel / 8'380'000;
  const bool stay_narrow = has_margin && two_bytes < 2 * wanted;
  const double step = std::max(wanted, stay_narrow ? two_bytes : three_bytes);
  return packed::from_short_float(packed::short_float(std::max(step, 1e-30)));
}

int choose_rotation_bits(double allowed_error, double radius) {
  constexpr double radians_per_unit = 4;  // At worst, which is near the identity.
  constexpr int fewest = 8;               // For the sake of normals.
  int bits = fewest;
  while (bits < 23 &&
         radians_per_unit * half_diagonal * radius > allowed_error * ((1 << bits) - 1)) {
    ++bits;
  }
  return bits;
}

}  // namespace shatter
