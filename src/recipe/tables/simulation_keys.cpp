#include "recipe/tables/simulation_keys.h"

#include <algorithm>

#include "base/limits.h"
#include "recipe/keys.h"
#include "recipe/tables/clip_keys.h"
#include "recipe/tables/tie_keys.h"

namespace shatter {
namespace {

constexpr double max_speed = 1e4;     // m/s
constexpr double max_seconds = 1e5;   // s
constexpr double max_distance = 1e9;  // m

template <typename Point>
KeyBuilder point_key(Keys& keys, Point& point, std::string_view help) {
  return keys.add("at", point, help).unit("m").range(-max_distance, max_distance);
}

template <typename Seconds>
KeyBuilder time_key(Keys& keys, Seconds& time, std::string_view help) {
  return keys.add("time", time, help).unit("s").range(0, max_seconds);
}

void simulation_keys(Keys& keys, SimulationOptions& options) {
  keys.add(
          "frames", options.frames,
          "Frames in the clip, or with stages the most for all clips. Frame 0 is the intact model.")
      .by_default("240, or 900 for each stage")
      .range(1, limits::max_frames)
      .flag("--frames", "N");
  keys.add("fps", options.fps, "Frames a second.").range(1, 1000).flag("--fps", "N");
  keys.add("gravity", options.gravity, "Acts from time 0.")
      .unit("m/s^2")
      .range(-1e4, 1e4)
      .flag("--gravity", "X,Y,Z");
  keys.add("ground", options.ground.height, "Height of the ground plane, or none.")
      .unit("m")
      .range(-max_distance, max_distance)
      .by_default("the model's lowest point")
      .flag("--ground", "Y|none");
  keys.word("ground", "none", options.ground.none, "No ground.");
  keys.add("velocity", options.velocity, "Of the whole model at time 0.")
      .unit("m/s")
      .range(-max_speed, max_speed);
  keys.add("spin", options.spin, "Of the whole model at time 0, about its centre of mass.")
      .unit("degrees/s")
      .range(-36'000, 36'000);
  keys.add("air_drag", options.air_drag,
           "Slows shards by their area over their mass. 1 is real air.")
      .range(0, 1000);
  keys.add("max_speed", options.max_speed, "No shard goes faster.").unit("m/s").above(0);
  keys.table("keep_within", options.keep_within, zone_keys,
             "Shards that leave this region shrink away.");
  keys.add("time_scale", options.time_scale,
           "Simulated seconds in a second of the clip; 0.25 is slow motion.")
      .range(1e-4, 100);
  keys.add("substeps", options.substeps, "The fewest steps in a frame.")
      .range(1, 256)
      .by_default("from the shards' size and speed");
  keys.add("seed", options.seed, "Seeds the motion alone, for several textures on one mesh.")
      .range(0, static_cast<double>(std::numeric_limits<std::int64_t>::max()))
      .by_default("the recipe's seed")
      .flag("--motion-seed", "N");
  keys.add("until_rest", options.until_rest,
           "Ends the clip once all shards lie still; frames is then the most.")
      .flag("--until-rest");
  keys.add("variants", options.variants, "How many motions to bake for the one mesh.")
      .range(1, 256)
      .by_default("1")
      .flag("--variants", "N");
  keys.choice("contacts", options.contacts, {"fast", "bullet"},
              "What finds and solves contacts: our own search, or a stock Bullet world.");
  keys.add("loose_friction", options.loose_friction,
           "Multiplies the friction between loose pieces. Less makes flatter heaps.")
      .range(0, 10);
}

void bond_keys(Keys& keys, BondOptions& bonds) {
  keys.add("strength", bonds.strength, "Multiplies the material's strength.").above(0).at_most(1e9);
  keys.add("level_factor", bonds.level_factor,
           "How many times stronger the bonds of each deeper [[fracture]] are.")
      .range(0.01, 100);
  keys.add("overload", bonds.overload,
           "Lets weight, contacts and inertia break the bonds that carry them.");
}

void hold_keys(Keys& keys, HoldOptions& hold) {
  time_key(keys, hold.time, "When the release begins.")
      .by_default("0 with at, axis or path, else never");
  point_key(keys, hold.at, "The release spreads from this point.");
  keys.add("axis", hold.axis, "The release sweeps in this direction.").nonzero();
  keys.add("path", hold.path, "The release runs along the line through these points.")
      .unit("m")
      .range(-max_distance, max_distance);
  keys.add("radius", hold.radius, "How far from the path the release reaches.")
      .unit("m")
      .above(0)
      .by_default("everywhere");
  keys.add("drop_unsupported", hold.drop_unsupported,
           "Lets go of whatever has lost what it stood on or hung from.");
  keys.add("speed", hold.speed, "Of the release.")
      .unit("m/s")
      .above(0)
      .by_default("the model's size in a second");
  keys.check([&]() -> std::string {
    if (hold.at && hold.axis) return "a release takes at or axis, not both";
    const bool has_path = !hold.path.empty();
    if (has_path && (hold.at || hold.axis)) return "a release along a path takes no at or axis";
    if (hold.path.size() == 1) return "path needs two points or more; for one, use at";
    if (hold.radius && !has_path) return "radius is how far a release reaches from its path";
    return hold.speed && !hold.at && !hold.axis && !has_path
               ? "speed needs at or axis, or a path, for the way to go"
               : "";
  });
}

void anchor_keys(Keys& keys, AnchorOptions& anchor) {
  zone_keys(keys, anchor.zone);
  keys.add("until", anchor.until, "When it lets go.")
      .unit("s")
      .range(0, max_seconds)
      .by_default("never");
}

void shrink_keys(Keys& keys, ShrinkOptions& shrink) {
  time_key(keys, shrink.time, "When in the clip the first shard starts to shrink.")
      .by_default("so that the last is gone in the last frame");
  keys.add("duration", shrink.duration, "From then until the last is gone.")
      .unit("s")
      .above(0)
      .at_most(max_seconds);
}

void force_keys(Keys& keys, ForceOptions& force) {
  keys.choice("type", force.type, {"explosion", "vortex", "wind", "attractor"}, "What acts.")
      .required();
  time_key(keys, force.time, "When it starts.");
  keys.add("duration", force.duration, "How long it acts.")
      .unit("s")
      .range(0, max_seconds)
      .by_default("an instant for an explosion, else for ever");
  point_key(keys, force.at, "Its centre.")
      .by_default("the centre of mass, or for an explosion a little below");
  keys.add("radius", force.radius, "How far from the centre it reaches.")
      .unit("m")
      .above(0)
      .by_default("everywhere");
  keys.choice("falloff", force.falloff, {"none", "linear", "quadratic"},
              "How it weakens from the centre to the radius.");
  keys.add("speed", force.speed, "Of the fastest shard in an explosion, or else of the flow.")
      .unit("m/s")
      .range(0, max_speed)
      .by_default("scaled to the model");
  keys.add("impulse", force.impulse,
           "Instead of speed: the push on each unit of area that faces it, so light shards fly "
           "farthest.")
      .unit("N s/m^2")
      .above(0)
      .only_for("type", {"explosion"});
  keys.add("push", force.push, "The share of it that moves shards. At 0 it only breaks bonds.")
      .range(0, 1)
      .only_for("type", {"explosion"});
  keys.check([&] { return force.impulse && force.speed ? "give impulse or speed, not both" : ""; });
  keys.add("spin", force.spin, "Multiplies the tumbling that it gives.")
      .range(0, 10)
      .only_for("type", {"explosion"});
  keys.add("axis", force.axis, "The way that wind blows, or the axis of a vortex.")
      .nonzero()
      .by_default("[1, 0, 0] for wind, up for a vortex")
      .only_for("type", {"vortex", "wind"});
  keys.add("lift", force.lift, "The flow along the axis, as a share of speed.")
      .range(-10, 10)
      .only_for("type", {"vortex"});
  keys.add("drag", force.drag, "How quickly shards take up the flow.")
      .unit("1/s")
      .above(0)
      .by_default("scaled to the model")
      .only_for("type", {"vortex", "wind", "attractor"});
  keys.allow_ranges(force.ranges);
  stage_key(keys, force.stage);
}

void collider_plane_keys(Keys& keys, ColliderPlane& plane) {
  point_key(keys, plane.at, "A point on it.").required();
  keys.add("normal", plane.normal, "Points to the side that is empty.").nonzero();
}

void collider_sphere_keys(Keys& keys, Sphere& sphere) {
  point_key(keys, sphere.at, "Its centre.").required();
  keys.add("radius", sphere.radius, "Its radius.").unit("m").range(1e-9, max_distance).required();
}

KeyBuilder rotation_key(Keys& keys, Vec3& rotation) {
  return keys.add("rotation", rotation, "A turn about its centre: the axis, times the angle.")
      .unit("degrees")
      .range(-1e7, 1e7);
}

void keyframe_keys(Keys& keys, ColliderKey& key) {
  time_key(keys, key.time, "When it is there.").required();
  point_key(keys, key.at, "Where its centre is.").by_default("where the shape was given");
  rotation_key(keys, key.rotation);
}

std::string collider_fault(const ColliderOptions& collider) {
  const Zone& zone = collider.zone;
  const std::array shapes{collider.plane.has_value(), zone.box.has_value(), zone.sphere.has_value(),
                          !zone.mesh.path.empty()};
  if (std::ranges::count(shapes, true) != 1) {
    return "a collider needs exactly one of plane, box, sphere and mesh";
  }
  if (zone.box && (zone.box->empty() || zone.box->size() == 0)) {
    return "box is [min, max], so its first corner must be below its second";
  }
  if (!collider.keys.empty() && collider.rotation != Vec3{}) {
    return "a collider with keys takes its rotation from them";
  }
  const bool in_order = std::ranges::adjacent_find(collider.keys, std::greater_equal<>(),
                                                   &ColliderKey::time) == collider.keys.end();
  return in_order ? "" : "each of a collider's keys must have a later time than the one before";
}

void collider_keys(Keys& keys, ColliderOptions& collider) {
  keys.table("plane", collider.plane, collider_plane_keys, "A shape: all that is behind a plane.");
  keys.add("box", collider.zone.box, "A shape: the lowest and the highest corner of a box.")
      .unit("m")
      .range(-max_distance, max_distance);
  keys.table("sphere", collider.zone.sphere, collider_sphere_keys, "A shape: a sphere.");
  keys.path("mesh", collider.zone.mesh.path, "A shape: a mesh's triangles. It may be open.");
  rotation_key(keys, collider.rotation);
  keys.add("friction", collider.friction, "Of whatever touches it.")
      .range(0, 10)
      .by_default("the material's");
  keys.table("keys", collider.keys, keyframe_keys, "Places that it moves through, in order.");
  stage_key(keys, collider.stage);
  followed_keys(keys, collider);
  keys.check([&] { return collider_fault(collider); });
}

void projectile_keys(Keys& keys, ProjectileOptions& ball) {
  keys.add("radius", ball.radius, "Of the ball.").unit("m").range(1e-6, 1e6).required();
  keys.add("mass", ball.mass, "Its mass.").unit("kg").at_least(1e-15).by_default("of solid steel");
  point_key(keys, ball.at, "Where it starts.").required();
  keys.add("velocity", ball.velocity, "Its velocity there. Gravity acts on it.")
      .unit("m/s")
      .range(-max_speed, max_speed);
  time_key(keys, ball.time, "When it is launched.");
  keys.allow_ranges(ball.ranges);
  stage_key(keys, ball.stage);
}

void dynamic_limit_keys(Keys& keys, DynamicLimits& limits) {
  keys.add("shards", limits.shards, "Pieces from the hardest hit; gentler ones make fewer.")
      .range(2, 10'000);
  keys.add("radius", limits.radius, "How far the hardest hit cuts. The rest stays whole.")
      .unit("m")
      .above(0)
      .by_default("the whole shard");
  keys.add("max_depth", limits.max_depth, "How many times the same matter can be cut.").range(1, 8);
  keys.add("max_shards", limits.max_shards, "No cut brings the count of all shards above this.")
      .range(1, limits::max_shards);
  keys.add("min_size", limits.min_size, "No piece has less volume than a cube of this side.")
      .unit("m")
      .above(0)
      .by_default("a hundredth of the model's size");
  keys.add("threshold", limits.threshold, "A slower hit cuts nothing.")
      .unit("m/s")
      .above(0)
      .by_default("from the material");
  keys.add("explosions", limits.explosions,
           "Explosions cut the loose shards that they reach, too.");
  keys.add("depth_factor", limits.depth_factor, "Multiplies the threshold after each cut.")
      .range(1, 100);
}

}  // namespace

void dynamic_keys(Keys& keys, DynamicLimits& limits, FractureLevel& struck) {
  struck_pattern_keys(keys, struck);
  dynamic_limit_keys(keys, limits);
}

void motion_keys(Keys& keys, SimulationOptions& options, FractureLevel& struck) {
  clip_keys(keys, options);
  keys.table("simulation", options, simulation_keys, "The clip, and the world that it plays in.");
  keys.switch_table("bonds", options.bonds, bond_keys,
                    "Touching shards hold together until something breaks them apart.");
  keys.table("anchor", options.anchors, anchor_keys,
             "Shards that reach into this region do not move.");
  tie_keys(keys, options);
  keys.switch_table("hold", options.hold, hold_keys,
                    "Shards stay still until a force, a contact or a release reaches them.");
  keys.table("force", options.forces, force_keys,
             "Something that throws or carries shards. Any number or vector can be a range: a list "
             "of two.");
  keys.table("collider", options.colliders, collider_keys,
             "Something that shards hit and cannot move.");
  keys.table("projectile", options.projectiles, projectile_keys,
             "A ball that collides, but is not part of the mesh. Any number or vector can be a "
             "range: a list of two.");
  keys.switch_table(
      "dynamic", options.dynamic,
      [&struck](Keys& inner, DynamicLimits& limits) { dynamic_keys(inner, limits, struck); },
      "Hard contacts cut the shard that they hit, during the simulation.");
  keys.switch_table("shrink", options.shrink, shrink_keys,
                    "Shards that have moved shrink to nothing.");
}

}  // namespace shatter
