#pragma once

#include <vector>

#include "geometry/box.h"
#include "scene/tracks.h"

namespace shatter {

enum class EventType { impact, fracture };

/// Something that would make a sound.
struct Event {
  EventType type = EventType::impact;
  double time = 0;  ///< Seconds from frame 0.
  Vec3 at;
  double impulse = 0;  ///< N s
  double speed = 0;    ///< m/s
  std::vector<Index> shards;
};

enum class PropShape { sphere, box, plane, mesh };

/// A projectile or a collider: it takes part in the simulation, but is not in the mesh.
struct Prop {
  PropShape shape = PropShape::sphere;
  double radius = 0;       ///< Of a sphere.
  Vec3 size;               ///< Of a box, or of a mesh's bounds.
  Vec3 normal;             ///< Of a plane, before it is turned.
  int first_frame = 0;     ///< It does not exist before.
  std::vector<Pose> path;  ///< Of its centre, per frame; a single pose if it never moves.
  Surface hull;            ///< About its centre, of a mesh that follows an animation.
};

/// Per shard: the convex hulls that it collides with, in the space of the intact model.
using ShardHulls = std::vector<std::vector<Surface>>;

/// How far simulated shards stray from what solids can do.
struct Soundness {
  double max_penetration = 0;  ///< m inside the ground, a collider or each other, over all frames.
  Index lost = 0;              ///< Shards that passed through the ground or a collider.
};

/// All that is known of how a break unfolds, whoever simulated it.
struct Motion {
  Tracks tracks;
  std::vector<Prop> projectiles, colliders;  ///< In the recipe's order.
  std::vector<Event> events;                 ///< In order of time, and thinned.
  std::vector<Index> stragglers;             ///< The shards that still move in the last frame.

  ShardHulls hulls;
  std::optional<Soundness> soundness;  ///< Only if we simulated it.
};

}  // namespace shatter
