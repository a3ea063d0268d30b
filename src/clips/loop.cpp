#include "clips/loop.h"

#include <algorithm>

#include "base/parallel.h"
#include "clips/bent_body.h"
#include "clips/chunk_paths.h"
#include "geometry/rotation_vector.h"

namespace shatter {
namespace {

/// From 0 to 1 with no speed at either end, so that adding it changes no speed at the seam.
double smooth_step(double t) { return t * t * (3 - 2 * t); }

double share_of(std::span<const Pose> path, std::size_t step) {
  return static_cast<double>(step) / static_cast<double>(path.size() - 1);
}

/// Closes the path's distance from the axis and its angle about it. A straight correction would
/// instead drag the orbit across the axis.
void close_orbit(std::span<Pose> path, const SwirlAxis& axis) {
  const auto outward = [&](const Pose& pose) {
    const Vec3 offset = pose.position - axis.at;
    return offset - axis.direction * dot(offset, axis.direction);
  };
  const Vec3 first = outward(path.front());
  const Vec3 last = outward(path.back());
  if (length(first) == 0 || length(last) == 0) return;
  const double angle = std::atan2(dot(cross(last, first), axis.direction), dot(last, first));
  const double widening = length(first) / length(last);
  for (std::size_t step = 1; step < path.size(); ++step) {
    const double share = smooth_step(share_of(path, step));
    const Quat turn = rotation_about(axis.direction, angle * share);
    const Vec3 arm = outward(path[step]);
    path[step].position += rotate(turn, arm) * std::lerp(1.0, widening, share) - arm;
    path[step].rotation = turn * path[step].rotation;
  }
}

/// Moves and turns each pose by `weight(share)` of `shift` and `turn`.
template <typename Weight>
void correct(std::span<Pose> path, const Vec3& shift, const Vec3& turn, Weight weight) {
  for (std::size_t step = 1; step < path.size(); ++step) {
    const double amount = weight(share_of(path, step));
    path[step].position += shift * amount;
    path[step].rotation = normalized(rotation_by(turn * amount) * path[step].rotation);
  }
}

void close_path(std::span<Pose> path, const std::optional<SwirlAxis>& axis) {
  if (axis) close_orbit(path, *axis);
  const Pose first = path.front();
  correct(path, first.position - path.back().position,
          rotation_vector(first.rotation * inverse(path.back().rotation)), smooth_step);
  path.back() = first;
  if (path.size() < 4) return;

  // The pose before the seam is to mirror the one after it. This Hermite curve leaves the ends.
  const std::size_t before = path.size() - 2;
  const auto bump = [](double t) { return t * t * (1 - t); };
  const double at_seam = bump(share_of(path, before));
  for (int pass = 0; pass < 2; ++pass) {  // The bump moves the pose after the seam a little too.
    const Vec3 wanted = first.position * 2 - path[1].position;
    const Quat wanted_turn = first.rotation * inverse(path[1].rotation) * first.rotation;
    correct(path, wanted - path[before].position,
            rotation_vector(wanted_turn * inverse(path[before].rotation)),
            [&](double t) { return bump(t) / at_seam; });
  }
  path.back() = first;
}

}  // namespace

void close_loop(Tracks& tracks, const Fracture& fracture, const ClipRange& clip,
                const std::optional<SwirlAxis>& axis) {
  const std::vector<BentBody> bodies = bodies_at(fracture, tracks, clip.first_frame);
  const std::vector<double> bent(clip.last_frame - clip.first_frame + 1, 1);
  parallel_for(bodies.size(), [&](std::size_t index) {
    const BentBody& body = bodies[index];
    std::vector<Pose> path;
    for (int frame = clip.first_frame; frame <= clip.last_frame; ++frame) {
      path.push_back(body.chunks.front().pose_at(tracks, frame));
    }
    if (std::ranges::count(path, path.front()) < std::ssize(path)) close_path(path, axis);
    carry_body(tracks, fracture, body, clip.first_frame, path, bent);
    for (int frame = clip.first_frame; frame <= clip.last_frame && !tracks.owners.empty();
         ++frame) {
      for (const RigidChunk& chunk : body.chunks) {
        for (const Index shard : chunk.shards)
          tracks.owners[tracks.slot(frame, shard)] = chunk.leader;
      }
    }
  });
}

void insert_loop(Motion& motion, const Motion& source) {
  Tracks& tracks = motion.tracks;
  const ClipRange& clip = source.tracks.clips.back();
  insert_frames(motion, clip.first_frame, clip.last_frame - clip.first_frame);
  const std::size_t begin = tracks.slot(clip.first_frame, 0);
  std::copy(source.tracks.poses.data() + begin,
            source.tracks.poses.data() + source.tracks.poses.size(), tracks.poses.data() + begin);

  // What parts in the loop alone must show its cut faces from there on.
  for (std::size_t bond = 0; bond < tracks.break_frames.size(); ++bond) {
    const int breaks = source.tracks.break_frames[bond];
    if (breaks <= clip.last_frame) {
      tracks.break_frames[bond] = std::min(tracks.break_frames[bond], breaks);
    }
  }
  for (const Event& event : source.events) {
    if (event.time * tracks.fps > clip.first_frame - frame_slack) motion.events.push_back(event);
  }
  std::ranges::stable_sort(motion.events, {}, &Event::time);
  const auto next = std::ranges::find_if(
      tracks.clips, [&](const ClipRange& other) { return other.last_frame > clip.first_frame; });
  tracks.clips.insert(next, clip);
}

}  // namespace shatter
