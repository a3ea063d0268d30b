// A shard's vertices are visited only when its bounding shapes say that they could raise the
// running error or push the running bounds out, which is seldom.

#include "encode/measure_playback.h"

#include <algorithm>

#include "base/parallel.h"
#include "encode/blend.h"
#include "encode/player.h"

namespace shatter {
namespace {

/// Where a played pose puts a shard's own pivot, at full size.
Pose own_pose(const PlayedPose& played, const ShardShape& shape) {
  return {played.pivot + played.offset + rotate(played.rotation, shape.pivot - played.pivot),
          played.rotation};
}

void raise_error(double& max_error, const ShardShape& shape, const PlayedPose& played,
                 const Pose& truth, double true_scale) {
  const Vec3 shift = played.place(shape.pivot) - truth.position;
  const Vec3 swing = swing_between(truth.rotation, played.rotation);
  const double resized = shape.radius * std::abs(played.scale - true_scale);
  if (error_within(shape.radius, shift, swing) + resized <= max_error) return;
  const Mat3 difference =
      to_matrix(played.rotation) * played.scale - to_matrix(truth.rotation) * true_scale;
  double worst = 0;
  for (const Vec3f& position : shape.positions) {
    worst =
        std::max(worst, length_squared(shift + difference * (to_double(position) - shape.pivot)));
  }
  max_error = std::max(max_error, std::sqrt(worst));
}

bool encloses(const Box& outer, const Box& inner) {
  return outer.contains(inner.min) && outer.contains(inner.max);
}

/// Grows `bounds` to hold a posed shard and `margin` around it, and by at most `slack` too much.
void grow_bounds(Box& bounds, Box& proven, const ShardShape& shape, const Pose& pose, double margin,
                 double slack) {
  const Box ball = Box{pose.position, pose.position}.padded(shape.radius + margin);
  if (encloses(bounds, ball)) return;
  const Mat3 turn = to_matrix(pose.rotation);
  const Vec3 centre = pose.position + turn * (shape.box.centre() - shape.pivot);
  const Mat3 spread{{abs_each(turn.rows[0]), abs_each(turn.rows[1]), abs_each(turn.rows[2])}};
  const Vec3 half = spread * shape.box.extent() / 2;
  Box box = intersection(ball, Box{centre - half, centre + half}.padded(margin));
  if (!encloses(proven.padded(slack), box)) {
    box = {pose.position, pose.position};
    for (const Vec3f& position : shape.positions) {
      box.add(pose.position + turn * (to_double(position) - shape.pivot));
    }
    box = box.padded(margin);
    proven.add(box);
  }
  bounds.add(box);
}

/// How far a vertex can stray, between two frames, from the line between its places at them.
double bulge_between(const PlayedPose& from, const PlayedPose& to, const ShardShape& shape,
                     const Vec3& gravity) {
  if (from.offset == to.offset && from.rotation == to.rotation && gravity == Vec3{}) return 0;
  const double arm = distance(shape.pivot, to.pivot) + shape.radius;
  const double cosine = std::abs(dot(from.rotation, to.rotation));
  return 1.3 * arm * std::max(1 - cosine, 0.0) + length(gravity) / 8;
}

PlaybackMeasures measure_block(const Player& player, const Tracks& tracks,
                               std::span<const ShardShape> shapes, Index begin, Index end,
                               double slack) {
  PlaybackMeasures result;
  Box proven;  // The part of the bounds that vertices are known to reach.
  for (Index shard = begin; shard < end; ++shard) {
    const ShardShape& shape = shapes[shard];
    PlayedPose played = player.pose(shard, 0);
    double bulge_before = 0;
    for (int frame = 0; frame < tracks.frame_count; ++frame) {
      const PlayedPose next = player.pose(shard, frame + 1);
      const double bulge = bulge_between(played, next, shape, player.gravity());
      const Pose pose = own_pose(played, shape);
      const double scale = tracks.scales.empty()
                               ? 1
                               : std::clamp(tracks.scales[tracks.slot(frame, shard)], 0.F, 1.F);
      if (played.scale > 0)
        raise_error(result.max_error, shape, played, tracks.pose(frame, shard), scale);
      const double off_centre = played.scale < 1 ? distance(played.centre, shape.pivot) : 0;
      grow_bounds(result.bounds, proven, shape, pose, std::max(bulge, bulge_before) + off_centre,
                  slack);
      played = next;
      bulge_before = bulge;
    }
  }
  return result;
}

}  // namespace

PlaybackMeasures measure_playback(const Animation& animation, const Tracks& tracks,
                                  std::span<const ShardShape> shapes, double model_size) {
  // Blocks prune on their own, so long ones prune best. They must not depend on the threads.
  const std::size_t block = std::max<std::size_t>(shapes.size() / 32, 8);
  const Player player(animation);
  std::vector<PlaybackMeasures> parts((shapes.size() + block - 1) / block);
  parallel_blocks(shapes.size(), block, [&](std::size_t begin, std::size_t end) {
    parts[begin / block] = measure_block(player, tracks, shapes, static_cast<Index>(begin),
                                         static_cast<Index>(end), model_size / 50);
  });
  PlaybackMeasures result;
  for (const PlaybackMeasures& part : parts) {
    result.max_error = std::max(result.max_error, part.max_error);
    result.bounds.add(part.bounds);
  }
  // Just after a chunk splits, a shard is on its new track, which is rounded differently.
  if (!tracks.owners.empty()) result.bounds = result.bounds.padded(2 * result.max_error);
  return result;
}

}  // namespace shatter
