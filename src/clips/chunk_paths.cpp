#include "clips/chunk_paths.h"

#include <algorithm>

namespace shatter {
namespace {

/// How far the chunk reaches below the ground, or 0.
double depth_in_ground(const Fracture& fracture, const RigidChunk& chunk, const Pose& pose,
                       double ground) {
  if (pose.position.y - chunk.radius >= ground) return 0;
  const Vec3 up = rotate(inverse(pose.rotation), {0, 1, 0});
  double lowest = 0;
  for (const Index shard : chunk.shards) {
    for (const Vec3& point : fracture.shards[shard].piece.surface.positions) {
      lowest = std::min(lowest, dot(up, point - chunk.centre));
    }
  }
  return std::max(0.0, ground - pose.position.y - lowest);
}

/// Repeats the `width` items of a frame.
template <typename Item>
void repeat_frame(std::vector<Item>& items, std::size_t width, int frame, int count) {
  const std::size_t end = width * (frame + 1);
  if (items.size() < end) return;
  items.insert(items.begin() + static_cast<std::ptrdiff_t>(end), width * count, Item{});
  for (std::size_t i = end; i < end + width * count; ++i) items[i] = items[i - width];
}

}  // namespace

Pose RigidChunk::pose_at(const Tracks& tracks, int frame) const {
  const Pose& pose = tracks.pose(frame, leader);
  const Pose& home = tracks.pose(0, leader);
  if (pose == home) return {centre, {}};
  return {place(pose, home.position, centre), pose.rotation};
}

std::vector<RigidChunk> chunks_at(const Fracture& fracture, const Tracks& tracks, int frame) {
  std::vector<RigidChunk> chunks(tracks.shard_count);
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    chunks[shard].leader = shard;
    chunks[tracks.owner(frame, shard)].shards.push_back(shard);
  }
  std::erase_if(chunks, [](const RigidChunk& chunk) { return chunk.shards.empty(); });
  for (RigidChunk& chunk : chunks) {
    const Vec3& origin = tracks.pose(0, chunk.leader).position;
    Vec3 moment;
    double volume = 0;
    for (const Index shard : chunk.shards) {
      moment += (tracks.pose(0, shard).position - origin) * fracture.shards[shard].mass.volume;
      volume += fracture.shards[shard].mass.volume;
    }
    chunk.centre = volume > 0 ? origin + moment / volume : origin;
    for (const Index shard : chunk.shards) {
      for (const Vec3& point : fracture.shards[shard].piece.surface.positions) {
        chunk.radius = std::max(chunk.radius, distance(point, chunk.centre));
      }
    }
  }
  return chunks;
}

void follow_paths(Tracks& tracks, const Fracture& fracture, std::span<const RigidChunk> chunks,
                  int start, std::span<const std::vector<Pose>> paths) {
  const auto depth = [&](std::size_t step) {
    double deepest = 0;
    for (std::size_t i = 0; i < chunks.size() && tracks.ground; ++i) {
      deepest =
          std::max(deepest, depth_in_ground(fracture, chunks[i], paths[i][step], *tracks.ground));
    }
    return deepest;
  };
  const double allowed = std::max(depth(0), depth(paths[0].size() - 1));
  for (int step = 1; step < std::ssize(paths[0]); ++step) {
    const auto at_start = [&](std::size_t i) { return paths[i][step] == paths[i].front(); };
    const auto at_home = [&](std::size_t i) {
      return paths[i][step] == Pose{chunks[i].centre, {}};
    };
    const double lift = at_start(0) || at_home(0) ? 0 : std::max(0.0, depth(step) - allowed);
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      Pose pose = paths[i][step];
      pose.position.y += lift;
      for (const Index shard : chunks[i].shards) {
        const Pose& home = tracks.pose(0, shard);
        const Pose carried{place(pose, chunks[i].centre, home.position), pose.rotation};
        tracks.poses[tracks.slot(start + step, shard)] =
            at_home(i) ? home : (at_start(i) ? tracks.pose(start, shard) : carried);
      }
    }
  }
}

void insert_frames(Motion& motion, int frame, int count) {
  Tracks& tracks = motion.tracks;
  repeat_frame(tracks.poses, tracks.shard_count, frame, count);
  repeat_frame(tracks.owners, tracks.shard_count, frame, count);
  repeat_frame(tracks.scales, tracks.shard_count, frame, count);
  tracks.frame_count += count;
  for (std::vector<int>* frames : {&tracks.break_frames, &tracks.yield_frames}) {
    for (int& first : *frames) first += first > frame ? count : 0;
  }
  for (ClipRange& clip : tracks.clips) {
    if (clip.last_frame <= frame) continue;
    clip.first_frame += count;
    clip.last_frame += count;
  }
  for (std::vector<Prop>* props : {&motion.projectiles, &motion.colliders}) {
    for (Prop& prop : *props) {
      if (prop.path.size() > 1) repeat_frame(prop.path, 1, frame, count);
      prop.first_frame += prop.first_frame > frame ? count : 0;
    }
  }
  const double seconds = static_cast<double>(count) / tracks.fps;
  for (Event& event : motion.events) {
    event.time += event.time * tracks.fps > frame - frame_slack ? seconds : 0;
  }
}

}  // namespace shatter
