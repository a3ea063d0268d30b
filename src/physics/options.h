#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/value.h"
#include "clips/options.h"
#include "geometry/rotation.h"
#include "geometry/zone.h"
#include "structure/options.h"

namespace shatter {

enum class ForceType { explosion, vortex, wind, attractor };

/// How a force weakens from its centre to its radius.
enum class Falloff { none, linear, quadratic };

struct ForceOptions {
  ForceType type = ForceType::explosion;
  double time = 0;                 ///< s
  std::optional<double> duration;  ///< s. Unset, an explosion is instant and the others never end.
  std::optional<Vec3> at;          ///< Unset, it is at or a little below the centre of mass.
  std::optional<double> radius;    ///< Unset, it reaches everything.
  Falloff falloff = Falloff::linear;
  std::optional<double> speed;    ///< m/s. Unset, it is scaled to the model.
  std::optional<double> impulse;  ///< N s/m^2. An explosion's, instead of `speed`.
  double push = 1;  ///< The share of an explosion that moves shards. All of it breaks bonds.
  std::optional<Vec3> axis;    ///< Of a vortex, or the way that wind blows.
  double spin = 1;             ///< Multiplies the tumbling that an explosion gives.
  std::optional<double> drag;  ///< 1/s: how fast shards take up the flow of the other types.
  double lift = 0.5;           ///< A vortex's flow along its axis, as a share of its speed.

  std::string stage;  ///< Its times count from the start of this one; if empty, from frame 0.
  Value ranges;       ///< By key: the two ends between which each variant draws its value.
};

/// Where a collider is at one time, against where it was given.
struct ColliderKey {
  double time = 0;
  std::optional<Vec3> at;  ///< Of the shape's centre.
  Vec3 rotation;           ///< Degrees about the centre: the axis times the angle.

  /// In place of `rotation`, for a key that was taken from an animation.
  std::optional<Quat> turn;
};

/// Which animation of a collider's mesh gives it its keys, once the file is loaded.
struct FollowedAnimation {
  std::optional<bool> enabled;
  std::string name;  ///< If empty, the file's first.
  std::vector<std::string> objects;
  std::optional<double> time;  ///< s. When it starts.

  [[nodiscard]] bool is_wanted() const { return enabled == true || !name.empty(); }
};

struct ColliderPlane {
  Vec3 at;
  Vec3 normal{0, 1, 0};
};

/// Something that shards hit and cannot move: a plane, or else the shape of `zone`.
struct ColliderOptions {
  Zone zone;
  std::optional<ColliderPlane> plane;
  Vec3 rotation;                   ///< As in ColliderKey, for one that has no keys.
  std::optional<double> friction;  ///< Unset, it is the model's.
  std::vector<ColliderKey> keys;   ///< In order of time.
  FollowedAnimation followed;
  std::string stage;  ///< As in ForceOptions.
};

struct ProjectileOptions {
  double radius = 0.1;
  std::optional<double> mass;  ///< kg. Unset, it is of solid steel.
  Vec3 at;
  Vec3 velocity;
  double time = 0;  ///< s. It does not exist before.

  std::string stage;  ///< As in ForceOptions.
  Value ranges;       ///< As in ForceOptions.

  /// Its mass, whether or not that was given.
  [[nodiscard]] double weight() const {
    constexpr double steel_density = 7800;
    return mass.value_or(steel_density * 4 / 3 * pi * (radius * radius) * radius);
  }
};

/// A clip that goes on from the one before.
struct StageOptions {
  std::string name;
  std::optional<double> duration;  ///< s of the clip. Unset, it runs until the debris rests.
  std::optional<bool> loop;
  bool is_skipped = false;  ///< This run leaves it out, but sets its frames aside.

  /// How many frames it adds, if it has a duration.
  [[nodiscard]] std::optional<int> frames(int fps) const {
    if (!duration) return std::nullopt;
    return std::max(1, static_cast<int>(std::lround(*duration * fps)));
  }
};

/// Keeps shards still until something reaches them.
struct HoldOptions {
  bool enabled = false;
  std::optional<double> time;    ///< s. When the release begins.
  std::optional<Vec3> at;        ///< The release spreads from here,
  std::optional<Vec3> axis;      ///< or sweeps this way,
  std::vector<Vec3> path;        ///< or runs along this line,
  std::optional<double> radius;  ///< and reaches this far from it.
  std::optional<double> speed;   ///< m/s. Unset, it crosses the model in a second.
  bool drop_unsupported = false;
};

/// Makes the shards that came loose shrink to nothing.
struct ShrinkOptions {
  bool enabled = false;
  std::optional<double> time;  ///< s. Unset, it ends with the clip.
  double duration = 1;         ///< s
};

/// When a contact cuts the shard that it hits. The pattern's own options are the pipeline's.
struct DynamicLimits {
  bool enabled = false;
  int shards = 40;               ///< For the hardest hit.
  std::optional<double> radius;  ///< Unset, the whole shard is cut.
  int max_depth = 2;
  int max_shards = 1000;
  std::optional<double> min_size;   ///< m. Unset, a hundredth of the model's size.
  std::optional<double> threshold;  ///< m/s. Unset, it follows from the material.
  double depth_factor = 3;          ///< Multiplies the threshold at each depth.
  bool explosions = false;          ///< They cut too.
};

/// Fixes the shards that reach into a zone.
struct AnchorOptions {
  Zone zone;
  std::optional<double> until;  ///< s. Unset, it never lets go.
};

struct HingeOptions {
  std::vector<std::string> objects;  ///< One or two names, with wildcards.
  Vec3 at;
  Vec3 axis{0, 1, 0};
  std::optional<std::array<double, 2>> swing;  ///< Degrees.
  std::optional<double> breaking_load;         ///< N
};

struct RopeEnd {
  Vec3 at;
  std::string object;  ///< Empty for the world.
};

struct RopeOptions {
  std::vector<RopeEnd> ends;  ///< Two.
  std::optional<double> length;
  std::optional<double> breaking_load;  ///< N
};

/// What finds and solves contacts.
enum class ContactPath { fast, bullet };

struct Ground {
  bool none = false;
  std::optional<double> height;  ///< Unset, it is the model's lowest point.
};

struct SimulationOptions {
  int frames = 240;
  int fps = 60;
  Vec3 gravity{0, -9.81, 0};
  Ground ground;
  Vec3 velocity;
  Vec3 spin;                          ///< Degrees a second, about the centre of mass.
  double time_scale = 1;              ///< Simulated seconds in each second of the clip.
  std::optional<int> substeps;        ///< The fewest steps in a frame.
  std::optional<std::uint64_t> seed;  ///< For the motion alone. Unset, it is the recipe's.
  bool until_rest = false;
  double air_drag = 0;              ///< Multiplies that of air at sea level.
  std::optional<double> max_speed;  ///< m/s
  std::optional<Zone> keep_within;  ///< Shards that leave it shrink away.
  ContactPath contacts = ContactPath::fast;
  double loose_friction = 1;  ///< Multiplies the friction between two pieces that can move.

  BondOptions bonds;
  HoldOptions hold;
  ShrinkOptions shrink;
  DynamicLimits dynamic;

  /// Per Fracture::parts, instead of `dynamic`, which is then enabled if any of these is. May be
  /// empty.
  std::vector<DynamicLimits> part_dynamic;

  std::vector<AnchorOptions> anchors;
  std::vector<HingeOptions> hinges;
  std::vector<RopeOptions> ropes;
  std::vector<ForceOptions> forces;
  std::vector<ColliderOptions> colliders;
  std::vector<ProjectileOptions> projectiles;

  std::vector<StageOptions> stages;
  RebuildOptions rebuild;
  std::optional<int> variants;
};

}  // namespace shatter
