#include "physics/props.h"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/search/surface_index.h"

namespace shatter {
namespace {

/// Of its radius. A ball that only touches the model does not start inside it.
constexpr double touching_share = 0.99;

Quat turn_by(const Vec3& degrees) {
  return rotation_about(normalized(degrees), radians(length(degrees)));
}

/// Keys are joined by straight lines, so a rotation of 720 is two whole turns.
Pose keyed_pose(const ColliderOptions& collider, const Vec3& centre, double time) {
  const std::vector<ColliderKey>& keys = collider.keys;
  if (keys.empty()) return {centre, turn_by(collider.rotation)};
  const auto after = std::ranges::upper_bound(keys, time, {}, &ColliderKey::time);
  const ColliderKey& from = after == keys.begin() ? *after : *(after - 1);
  const ColliderKey& to = after == keys.end() ? from : *after;
  const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
  return {lerp(from.at.value_or(centre), to.at.value_or(centre), share),
          from.turn && to.turn ? nlerp(*from.turn, *to.turn, share)
                               : turn_by(lerp(from.rotation, to.rotation, share))};
}

/// Whether no shard has moved by the last frame before `frame`.
bool is_intact_before(const Tracks& tracks, int frame) {
  const int before = std::clamp(frame - 1, 0, tracks.frame_count - 1);
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    if (tracks.pose(before, shard) != tracks.pose(0, shard)) return false;
  }
  return true;
}

bool starts_inside(const Solid& solid, const ProjectileOptions& projectile) {
  const Surface& surface = solid.mesh.surface;
  if (!bounds_of(surface.positions).padded(projectile.radius).contains(projectile.at)) return false;
  const SurfaceIndex index(surface);
  return index.nearest(projectile.at, touching_share * projectile.radius) ||
         (solid.shell_thickness == 0 && index.contains(projectile.at));
}

}  // namespace

Props::Props(World& world, const SimulationOptions& options, const ModelFacts& model)
    : world_(&world), options_(&options) {
  if (const std::optional<double> ground = ground_height(options.ground, model)) {
    const Vec3 at{model.centre.x, *ground, model.centre.z};
    world.add_plane({.state = BodyState::fixed, .is_scenery = true, .pose = {at, {}}, .pivot = at},
                    {{0, 1, 0}, *ground});
  }
  for (const ColliderOptions& collider : options.colliders) {
    colliders_.push_back(add_collider(collider));
  }
  for (const ProjectileOptions& projectile : options.projectiles) {
    projectiles_.push_back({{.radius = projectile.radius}});
  }
}

Props::Tracked Props::add_collider(const ColliderOptions& collider) {
  const Zone& zone = collider.zone;
  const Vec3 centre = collider.plane ? collider.plane->at : bounds_of(zone).centre();
  RigidBody body{.state = BodyState::fixed,
                 .is_scenery = true,
                 .pose = keyed_pose(collider, centre, 0),
                 .pivot = centre,
                 .friction = collider.friction};
  if (collider.plane) {
    const Vec3 normal = normalized(collider.plane->normal);
    return {{.shape = PropShape::plane, .normal = normal},
            world_->add_plane(std::move(body), plane_through(centre, normal))};
  }
  if (zone.sphere) {
    return {{.radius = zone.sphere->radius}, world_->add_ball(std::move(body), *zone.sphere)};
  }
  if (zone.box) {
    return {{.shape = PropShape::box, .size = zone.box->extent()},
            world_->add_box(std::move(body), *zone.box)};
  }
  return {{.shape = PropShape::mesh, .size = bounds_of(zone).extent()},
          world_->add_mesh(std::move(body), zone.mesh.content)};
}

std::string Props::name_of(Index body) const {
  const auto found = std::ranges::find(colliders_, body, &Tracked::body);
  return found == colliders_.end() ? "the ground"
                                   : fmt::format("collider.{}", found - colliders_.begin());
}

void Props::launch() {
  for (std::size_t i = 0; i < projectiles_.size(); ++i) {
    const ProjectileOptions& ball = options_->projectiles[i];
    if (projectiles_[i].body != no_index || ball.time > world_->time() + same_time) continue;
    const double square = ball.radius * ball.radius;
    const double mass = ball.weight();
    projectiles_[i].prop.first_frame = static_cast<int>(projectiles_[i].prop.path.size());
    projectiles_[i].body =
        world_->add_body({.pose = {ball.at, {}},
                          .velocity = ball.velocity,
                          .pivot = ball.at,
                          .mass = mass,
                          .inertia = diagonal_matrix({1, 1, 1}) * (0.4 * mass * square),
                          .hulls = {world_->add_hull(Hull(std::array{ball.at}, ball.radius))},
                          .outline = {Vec3{}},
                          .rounding = ball.radius});
  }
}

double Props::next_launch() const {
  double next = infinity;
  for (std::size_t i = 0; i < projectiles_.size(); ++i) {
    if (projectiles_[i].body == no_index) next = std::min(next, options_->projectiles[i].time);
  }
  return next;
}

// Contacts look ahead by a step, so nothing tunnels at any speed. Short steps near a shard are for
// the direction of the blow, and so that a near miss is not taken for a hit.
double Props::longest_step() const {
  double longest = infinity;
  for (const Tracked& projectile : projectiles_) {
    if (projectile.body == no_index) continue;
    const RigidBody& ball = world_->body(projectile.body);
    if (!ball.moves() || ball.velocity == Vec3{}) continue;
    const double clear =
        world_->collisions().clearance(projectile.body, ball.pose.position) - ball.rounding;
    const double stride = std::min(ball.rounding, world_->settings().unit_length) / 2;
    longest = std::min(longest, std::max(clear, stride) / length(ball.velocity));
  }
  return longest;
}

void Props::drive(double seconds) {
  for (std::size_t i = 0; i < colliders_.size(); ++i) {
    const ColliderOptions& collider = options_->colliders[i];
    if (collider.keys.size() < 2) continue;
    const Index body = colliders_[i].body;
    const Vec3& centre = world_->body(body).pivot;
    const Pose target = keyed_pose(collider, centre, world_->time() + seconds);
    if (target == keyed_pose(collider, centre, world_->time())) {
      world_->halt(body);
    } else {
      world_->drive(body, target, seconds);
    }
  }
}

void Props::watch(const Chunks& chunks, double seconds) {
  for (Tracked& projectile : projectiles_) {
    if (projectile.has_hit || projectile.body == no_index) continue;
    projectile.has_hit = std::ranges::any_of(world_->contacts(), [&](const ContactPoint& contact) {
      const auto [a, b] = contact.bodies;
      return (a == projectile.body || b == projectile.body) && contact.closes_within(seconds) &&
             !chunks.shards_of(a == projectile.body ? b : a).empty();
    });
  }
}

void Props::record() {
  for (std::size_t i = 0; i < projectiles_.size(); ++i) {
    Tracked& ball = projectiles_[i];
    const bool flies = ball.body != no_index;
    ball.prop.path.push_back(flies ? world_->body(ball.body).pose
                                   : Pose{options_->projectiles[i].at, {}});
    if (!flies) ball.prop.first_frame = static_cast<int>(ball.prop.path.size());
  }
  for (std::size_t i = 0; i < colliders_.size(); ++i) {
    std::vector<Pose>& path = colliders_[i].prop.path;
    if (path.empty() || options_->colliders[i].keys.size() > 1) {
      path.push_back(world_->body(colliders_[i].body).pose);
    }
  }
}

void Props::finish(const Solid& solid, int frames, Motion& result, Warnings& warnings) {
  const auto trimmed = [&](Tracked& tracked) {
    std::vector<Pose>& path = tracked.prop.path;
    path.resize(std::min(path.size(), static_cast<std::size_t>(frames)));
    return std::move(tracked.prop);
  };
  for (Tracked& collider : colliders_) result.colliders.push_back(trimmed(collider));
  for (std::size_t i = 0; i < projectiles_.size(); ++i) {
    result.projectiles.push_back(trimmed(projectiles_[i]));
    const ProjectileOptions& ball = options_->projectiles[i];
    const bool meets_intact =
        projectiles_[i].body != no_index &&
        is_intact_before(result.tracks, result.projectiles.back().first_frame);
    if (meets_intact && starts_inside(solid, ball)) {
      warnings.push_back(fmt::format(
          "projectile.{} starts inside the model; move the at of this [[projectile]] clear of it",
          i));
    } else if (!projectiles_[i].has_hit) {
      warnings.push_back(
          fmt::format("projectile.{} never hits the model; check the at, velocity and time of this "
                      "[[projectile]], and allow for gravity",
                      i));
    }
  }
}

}  // namespace shatter
