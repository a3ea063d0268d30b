#include "clips/rebuild.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "clips/bent_body.h"
#include "clips/chunk_paths.h"
#include "geometry/rotation_vector.h"

namespace shatter {
namespace {

/// Of the clip: how long one flight takes. Their starts are spread over the rest.
constexpr double flight_share = 0.5;

/// Of the distance home: how high a flight arches, so that it comes down into its place.
constexpr double arch_share = 0.25;

/// Of a flight: a shard that had shrunk away is whole again by then.
constexpr double growing_share = 0.5;

/// From 0 to 1, with no speed and no acceleration at either end.
double eased(double share) {
  const double t = std::clamp(share, 0.0, 1.0);
  return t * t * t * (10 + t * (6 * t - 15));
}

Pose on_the_way(const Pose& from, const Vec3& home, double share) {
  if (share <= 0) return from;
  if (share >= 1) return {home, {}};
  const double t = eased(share);
  const Vec3 arch{0, 4 * t * (1 - t) * arch_share * distance(from.position, home), 0};
  return {lerp(from.position, home, t) + arch,
          rotation_by(rotation_vector(from.rotation) * (1 - t))};
}

bool is_home(const Tracks& tracks, int frame, const BentBody& body) {
  return std::ranges::all_of(body.chunks, [&](const RigidChunk& chunk) {
    return std::ranges::all_of(chunk.shards, [&](Index shard) {
      return tracks.pose(frame, shard) == tracks.pose(0, shard) && tracks.scale(frame, shard) == 1;
    });
  });
}

}  // namespace

int rebuild_frames(const RebuildOptions& options, int fps) {
  return options.enabled ? std::max(2, static_cast<int>(std::lround(options.duration * fps))) : 0;
}

void add_rebuild(Motion& motion, const Fracture& fracture, const RebuildOptions& options) {
  Tracks& tracks = motion.tracks;
  const int start = tracks.frame_count - 1;
  const int count = rebuild_frames(options, tracks.fps);
  tracks.clips = clips_of(tracks);
  std::vector<Event> events = std::exchange(motion.events, {});  // None of them is put off.
  insert_frames(motion, start, count);
  motion.events = std::move(events);
  tracks.clips.push_back({std::string(rebuild_clip_name), start, start + count});

  std::vector<BentBody> bodies = bodies_at(fracture, tracks, start);
  std::erase_if(bodies, [&](const BentBody& body) { return is_home(tracks, start, body); });
  std::ranges::stable_sort(bodies, {}, [&](const BentBody& body) {
    const Vec3& centre = body.chunks.front().centre;
    return options.at ? distance(centre, *options.at) : centre.y;
  });

  const double flight = bodies.size() > 1 ? flight_share : 1;
  parallel_for(bodies.size(), [&](std::size_t rank) {
    const BentBody& body = bodies[rank];
    const RigidChunk& lead = body.chunks.front();
    const double place_in_line = static_cast<double>(rank) /
                                 static_cast<double>(std::max<std::size_t>(bodies.size(), 2) - 1);
    const Pose from = lead.pose_at(tracks, start);
    std::vector<Pose> path{from};
    std::vector<double> bent{1};
    for (int step = 1; step <= count; ++step) {
      // All are home a frame early, so that the clip is seen to end at rest.
      const double share =
          step >= count - 1 ? 1 : (step / (count - 1.0) - (1 - flight) * place_in_line) / flight;
      const bool is_held = body.chunks.size() > 1 && from == Pose{lead.centre, {}};
      path.push_back(is_held ? from : on_the_way(from, lead.centre, share));
      bent.push_back(1 - eased(share));
      if (tracks.scales.empty()) continue;
      for (const RigidChunk& chunk : body.chunks) {
        for (const Index shard : chunk.shards) {
          tracks.scales[tracks.slot(start + step, shard)] = static_cast<float>(
              std::lerp(double{tracks.scale(start, shard)}, 1.0, eased(share / growing_share)));
        }
      }
    }
    carry_body(tracks, fracture, body, start, path, bent);
  });
}

}  // namespace shatter
