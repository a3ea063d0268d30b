#include "jobs/load/load_colliders.h"

#include <algorithm>

#include "base/fail.h"
#include "base/paths.h"
#include "base/text.h"
#include "clips/rigid_tracks.h"
#include "geometry/shapes.h"
#include "read/read_animation.h"
#include "read/read_mesh.h"

namespace shatter {
namespace {

/// Keys are joined by straight lines, so there are at least as many as the simulation has steps.
constexpr int least_key_rate = 120;

constexpr double most_collider_keys = 5e6;

RigidAnimation read_followed(const ColliderOptions& collider, const SimulationOptions& options,
                             InputFiles& files, Warnings& warnings) {
  const std::string& path = collider.zone.mesh.path;
  const FollowedAnimation& followed = collider.followed;
  AnimationOptions wanted;
  if (!followed.name.empty()) wanted.clips = {followed.name};
  AnimatedModel model =
      read_animation(files, path, {.objects = followed.objects}, wanted, warnings);
  if (model.takes.size() > 1) {
    warnings.push_back(fmt::format(
        "{} has {} animations, and its collider follows the first, {}; give animation a name",
        base_name(path), model.takes.size(), excerpt(model.takes.front().name)));
    model.takes.resize(1);
  }
  AnimationTake& take = model.takes.front();
  take.end = std::min(take.end, take.start + options.frames * options.time_scale / options.fps);

  const int own_rate = model.fps.value_or(usual_fps);
  const int rate = own_rate * ((least_key_rate + own_rate - 1) / own_rate);
  if (frames_in(take, rate) * count_of(model.pieces) > most_collider_keys) {
    fail(ErrorKind::request,
         "{}: {} pieces over {:.4g} s are too much for a collider; choose some with objects", path,
         model.pieces.size(), take.end - take.start);
  }
  try {
    return fit_rigid(model, rate, std::nullopt);
  } catch (const Error& error) {
    fail(error.kind(), "{}: {}", path, error.what());
  }
}

/// Whether one piece is fixed to the other, as a bumper is to its truck.
bool move_as_one(const RigidAnimation& rigid, Index one, Index other) {
  const Tracks& tracks = rigid.tracks;
  for (int frame = tracks.frame_count - 1; frame > 0; --frame) {
    const Pose& lead = tracks.pose(frame, one);
    const Pose& own = tracks.pose(frame, other);
    const Vec3 carried = place(lead, tracks.pose(0, one).position, tracks.pose(0, other).position);
    if (distance(carried, own.position) > rigid.tolerance / 10 ||
        std::abs(dot(lead.rotation, own.rotation)) < 1 - 1e-9) {
      return false;
    }
  }
  return true;
}

/// Without the keys after its last motion, which would keep a stage waiting.
std::vector<ColliderKey> keys_for(const Tracks& tracks, Index shard, const Vec3& centre,
                                  double start) {
  int last = tracks.frame_count - 1;
  while (last > 0 && tracks.pose(last, shard) == tracks.pose(last - 1, shard)) --last;
  std::vector<ColliderKey> keys;
  for (int frame = 0; frame <= last; ++frame) {
    const Pose& pose = tracks.pose(frame, shard);
    keys.push_back({.time = start + 1.0 * frame / tracks.fps,
                    .at = place(pose, tracks.pose(0, shard).position, centre),
                    .turn = pose.rotation});
  }
  return keys;
}

std::vector<ColliderOptions> colliders_from(const ColliderOptions& given,
                                            const RigidAnimation& rigid) {
  std::vector<ColliderOptions> colliders;
  std::vector<Index> leaders;
  for (Index shard = 0; shard < rigid.tracks.shard_count; ++shard) {
    const auto leader = std::ranges::find_if(
        leaders, [&](Index other) { return move_as_one(rigid, other, shard); });
    const auto index = static_cast<std::size_t>(leader - leaders.begin());
    if (index == leaders.size()) {
      leaders.push_back(shard);
      colliders.push_back(given);
    }
    append(colliders[index].zone.mesh.content, rigid.fracture.shards[shard].piece.surface);
  }
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    colliders[i].keys = keys_for(rigid.tracks, leaders[i], bounds_of(colliders[i].zone).centre(),
                                 given.followed.time.value_or(0));
  }
  return colliders;
}

}  // namespace

void load_colliders(SimulationOptions& options, InputFiles& files, Warnings& warnings) {
  for (std::size_t i = 0, given = options.colliders.size(); i < given; ++i) {
    ColliderOptions& collider = options.colliders[i];
    FromFile<Surface>& mesh = collider.zone.mesh;
    const std::string name = base_name(mesh.path);
    const bool is_marker = !mesh.content.triangles.empty();
    if (is_marker && collider.followed.is_wanted()) {
      fail(ErrorKind::request,
           "collider.{} is a marker, which stands still; to follow its animation, give the "
           "model's file as mesh and the name in objects",
           i);
    }
    if (!collider.followed.is_wanted()) {
      if (!collider.stage.empty() && collider.keys.empty()) {
        warnings.push_back(
            fmt::format("collider.{} never moves, so it is there in every stage", i));
      }
      if (mesh.path.empty() || is_marker) continue;
      MeshFile file = read_mesh(files, mesh.path, {.animated = true}, warnings);
      mesh.content = std::move(file.mesh.surface);
      if (!file.animations.empty() && !collider.followed.enabled) {
        warnings.push_back(fmt::format(
            "{} is animated; give collider.{} animation = true to follow it, or false", name, i));
      }
      continue;
    }
    const RigidAnimation rigid = read_followed(collider, options, files, warnings);
    if (rigid.deformation) {
      warnings.push_back(fmt::format("{}: {}. Its collider keeps each piece rigid", name,
                                     rigid.deformation->cause));
    } else if (!rigid.tracks.scales.empty()) {
      warnings.push_back(
          fmt::format("{}: its collider keeps each piece at its largest size", name));
    }
    std::vector<ColliderOptions> pieces = colliders_from(collider, rigid);
    collider = std::move(pieces.front());
    std::move(pieces.begin() + 1, pieces.end(), std::back_inserter(options.colliders));
  }
}

}  // namespace shatter
