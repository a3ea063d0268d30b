#include "physics/forces/forces.h"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/search/surface_index.h"
#include "physics/forces/air.h"

namespace shatter {
namespace {

/// Of gravity. A weaker flow could not overcome friction, so it lets sleepers sleep.
constexpr double waking_share = 0.1;

/// A shard's size changes its drag by no more than this factor, so that `drag` keeps its meaning.
constexpr double greatest_lightness = 2;

/// Of the model's size. Within this of its centre a flow fades, or shards would jitter across it.
constexpr double core_share = 0.25;

/// The change in a shard's velocity over `seconds`, of which it takes up `uptake` of the flow.
Vec3 flow_change(const ForceOptions& force, const Vec3& offset, const Vec3& velocity,
                 const Vec3& up, double uptake, double seconds, double core) {
  const double speed = force.speed.value_or(0);
  if (force.type == ForceType::wind) {
    const Vec3 along = normalized(force.axis.value_or(Vec3{1, 0, 0}));
    return along * ((speed - dot(velocity, along)) * uptake);
  }
  if (force.type == ForceType::attractor) {
    return (offset * (-speed / std::max(length(offset), core)) - velocity) * uptake;
  }
  const Vec3 axis = normalized(force.axis.value_or(up));
  const Vec3 outward = offset - axis * dot(offset, axis);
  const double away = std::max(length(outward), core);
  const Vec3 around = cross(axis, outward) / away;
  const Vec3 flow = around * speed + axis * (force.lift * std::abs(speed));
  // The suction of the core is what keeps shards in orbit.
  const double circling = std::min(std::abs(dot(velocity, around)), std::abs(speed));
  const double suction = std::min(circling * circling * seconds / away, circling);
  return (flow - velocity) * uptake - outward * (suction / away);
}

}  // namespace

Forces::Forces(World& world, Chunks& chunks, EventLog& events, const SimulationOptions& options,
               const ModelFacts& model, std::uint64_t seed)
    : world_(&world),
      options_(&options),
      chunks_(&chunks),
      events_(&events),
      model_(model),
      up_(normalized(-options.gravity)) {
  for (const ForceOptions& force : options.forces) {
    fields_.push_back({scaled_to_model(force, model, up_, world.settings().pull()),
                       force_random(seed, fields_.size())});
  }
}

double Forces::Field::end() const {
  return options.time +
         options.duration.value_or(options.type == ForceType::explosion ? 0 : infinity);
}

void Forces::reschedule(const SimulationOptions& options) {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    fields_[i].options.time = options.forces[i].time;
    fields_[i].options.duration = options.forces[i].duration;
  }
}

double Forces::next_start(double now) const {
  double next = infinity;
  for (const Field& field : fields_) {
    if (field.options.time > now + same_time) next = std::min(next, field.options.time);
  }
  return next;
}

bool Forces::acts(double now) const {
  return std::ranges::any_of(fields_, [&](const Field& field) {
    return field.options.time <= now + same_time && (!field.started || now < field.end());
  });
}

bool Forces::starts(double now) const {
  return std::ranges::any_of(fields_, [&](const Field& field) {
    return field.options.time <= now + same_time && !field.started;
  });
}

void Forces::apply(double seconds, int frame) {
  const double now = world_->time();
  for (Field& field : fields_) {
    const ForceOptions& force = field.options;
    if (force.time > now + same_time || (field.started && now >= field.end())) continue;
    const double acting = std::clamp(field.end() - now, 0.0, seconds);
    if (force.type != ForceType::explosion) {
      blow(field, acting);
    } else if (force.speed != 0) {
      const double duration = field.end() - force.time;
      if (duration > same_time || !field.started) {
        explode(field, duration > same_time ? acting / duration : 1, frame);
      }
    }
    field.started = true;
  }
  slow_by_air(seconds);
}

void Forces::slow_by_air(double seconds) {
  if (options_->air_drag == 0 && !options_->max_speed) return;
  for (Index index = 0; index < world_->bodies().size(); ++index) {
    const RigidBody& body = world_->body(index);
    if (body.state != BodyState::awake || chunks_->shards_of(index).empty()) continue;
    // The box with the same inertia. A convex body's mean cross-section is a quarter of its area.
    const Mat3 squares =
        (diagonal_matrix({1, 1, 1}) * (trace(body.inertia) / 2) - body.inertia) * (12 / body.mass);
    const double pairs = (trace(squares) * trace(squares) - trace(squares * squares)) / 2;
    const double sides = std::sqrt(std::max(0.0, determinant(squares)) * trace(squares));
    const double area = std::sqrt(std::max(0.0, pairs) + 2 * std::sqrt(3.0) * sides) / 2;
    // Drag on what lies on something is lost in friction, and would keep it from sleeping.
    const Vec3 slowed =
        slowed_by_air(body.velocity, body.pushed ? 0 : area / body.mass, seconds, *options_);
    if (slowed != body.velocity) world_->add_motion(index, slowed - body.velocity, {});
  }
}

/// With `bare_only`, not counting the faces that its bonds hold against other shards.
double Forces::area_over_mass(Index shard, const ForceOptions& force, bool bare_only) const {
  if (!force.impulse) return 0;
  const BondGraph& graph = chunks_->graph();
  const Vec3 centre = world_->body(chunks_->body_of(shard)).to_rest(force.at.value_or(Vec3{}));
  const Vec3 toward = normalized(centre - chunks_->pivot_of(shard));
  const Surface& surface = graph.fracture().shards[shard].collision_surface();
  const bool is_open = graph.fracture().solid->shell_thickness > 0;
  double area = 0;
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    area += std::abs(dot(surface.area_vector(t), toward)) / (is_open ? 1 : 2);
  }
  for (const Index index : bare_only ? graph.bonds_of(shard) : std::span<const Index>()) {
    const Bond& bond = graph.fracture().bonds[index];
    if (!graph.links()[index].holds()) continue;
    area -= bond.area * std::max(0.0, dot(bond.normal, bond.shards[0] == shard ? toward : -toward));
  }
  return std::max(0.0, area) / graph.mass_of(shard);
}

Forces::Reach Forces::reach_of(const ForceOptions& force) const {
  Reach reach;
  for (Index shard = 0; shard < chunks_->shard_count(); ++shard) {
    if (chunks_->graph().is_anchored(shard)) continue;
    reach.shards.push_back(shard);
    reach.targets.push_back(
        {chunks_->position_of(shard), chunks_->size_of(shard), area_over_mass(shard, force, true)});
  }
  return reach;
}

std::vector<Hit> Forces::cutting_hits(int frame) {
  const auto cuts = [](const DynamicLimits& limits) { return limits.enabled && limits.explosions; };
  const std::vector<DynamicLimits>& parts = options_->part_dynamic;
  if (!cuts(options_->dynamic) && std::ranges::none_of(parts, cuts)) return {};
  std::vector<Hit> hits;
  for (Field& field : fields_) {
    const ForceOptions& force = field.options;
    if (force.type != ForceType::explosion || force.speed == 0 ||
        force.time > world_->time() + same_time || std::exchange(field.has_cut, true)) {
      continue;
    }
    break_bonds(field, frame);
    const Blast blast(force, {}, up_, field.random);
    const Vec3 centre = force.at.value_or(Vec3{});
    for (Index index = 0; index < chunks_->shard_count(); ++index) {
      const Shard& shard = chunks_->graph().fracture().shards[index];
      const RigidBody& body = world_->body(chunks_->body_of(index));
      const Surface& surface = shard.collision_surface();
      const Box near = bounds_of(surface.positions).padded(force.radius.value_or(infinity));
      if ((!parts.empty() && !cuts(parts[shard.part])) || !near.contains(body.to_rest(centre)))
        continue;
      const SurfaceIndex lookup(surface);
      const auto nearest = lookup.nearest(body.to_rest(centre));
      if (!nearest) continue;
      const Vec3 at =
          lookup.contains(body.to_rest(centre)) ? centre : body.to_world(nearest->position);
      const double speed = force.impulse
                               ? blast.speed_at(at, area_over_mass(index, force, false))
                               : force.speed.value_or(0) * strength_at(force, distance(at, centre));
      hits.push_back({{chunks_->body_of(index), no_index},
                      {chunks_->hulls_of(index).front(), no_index},
                      at,
                      normalized(chunks_->position_of(index) - centre),
                      speed,
                      chunks_->graph().mass_of(index)});
    }
  }
  return hits;
}

/// Whether a shard is loose, yet still where it was beside another.
bool Forces::lies_against_a_neighbour(Index shard) const {
  constexpr double closed_share = 0.05;  // Of its size.
  const BondGraph& graph = chunks_->graph();
  const RigidBody& body = world_->body(chunks_->body_of(shard));
  return std::ranges::any_of(graph.bonds_of(shard), [&](Index bond) {
    const Index other = graph.links()[bond].other(shard);
    return chunks_->body_of(other) != chunks_->body_of(shard) &&
           distance(body.to_world(chunks_->pivot_of(other)), chunks_->position_of(other)) <
               closed_share * chunks_->size_of(shard);
  });
}

void Forces::explode(Field& field, double share, int frame) {
  if (!field.started) {
    break_bonds(field, frame);
    if (options_->bonds.enabled) field.hole.emplace(*chunks_, frame);
  }
  const auto [shards, targets] = reach_of(field.options);
  const Blast blast(field.options, targets, up_, field.random);
  share *= field.options.push;

  // A blast that parts nothing, and only throws what is whole or already apart, is an impact.
  Event event{field.has_parted ? EventType::fracture : EventType::impact, world_->time(),
              field.options.at.value_or(Vec3{})};
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Kick kick =
        field.hole ? field.hole->steered(shards[i], blast.kicks()[i]) : blast.kicks()[i];
    const Index body = chunks_->body_of(shards[i]);
    if (kick.velocity == Vec3{} || !world_->body(body).yields()) continue;
    const double mass = chunks_->graph().mass_of(shards[i]);
    event.shards.push_back(shards[i]);
    event.impulse += mass * length(kick.velocity);
    event.speed = std::max(event.speed, length(kick.velocity));
    if (share == 0) continue;
    if (event.type == EventType::impact && lies_against_a_neighbour(shards[i]))
      event.type = EventType::fracture;
    if (chunks_->shards_of(body).size() == 1) {
      world_->add_motion(body, kick.velocity * share, kick.spin * share);
    } else {
      world_->push(body, kick.velocity * (mass * share), targets[i].at);
    }
  }
  if (event.shards.empty() || (share == 0 && !field.has_parted)) return;
  field.reached = true;
  if (!field.started) events_->add(std::move(event));
}

void Forces::break_bonds(Field& field, int frame) {
  BondGraph& graph = chunks_->graph();
  const ForceOptions& force = field.options;
  const Blast blast(force, reach_of(force).targets, up_, field.random);
  std::vector<double> lightness(chunks_->shard_count());
  for (Index shard = 0; shard < lightness.size(); ++shard) {
    lightness[shard] = area_over_mass(shard, force, false);
  }
  std::vector<Miss> hardest(chunks_->shard_count(), {1, infinity});  // Of each shard's bonds.
  std::vector<Index> damaged, shaken;
  for (Index bond = 0; bond < graph.links().size(); ++bond) {
    const BondGraph::Link& link = graph.links()[bond];
    if (!link.holds()) continue;
    const Index body = chunks_->body_of(link.shards[0]);
    const Vec3 at = world_->body(body).to_world(graph.fracture().bonds[bond].centre);
    const double speed =
        blast.speed_at(at, std::max(lightness[link.shards[0]], lightness[link.shards[1]]));
    for (const Index shard : link.shards) {
      if (speed / link.speed < hardest[shard].share()) hardest[shard] = {link.speed, speed};
    }
    if (speed <= link.speed || !graph.break_bond(bond, frame)) continue;
    damaged.push_back(body);
    shaken.insert(shaken.end(), link.shards.begin(), link.shards.end());
  }
  for (Index shard = 0; shard < hardest.size(); ++shard) {
    const Miss& miss = hardest[shard];
    if (!graph.is_anchored(shard) && miss.share() <= 1 && miss.share() > field.nearest_miss.share())
      field.nearest_miss = miss;
  }
  graph.drop_dangling(shaken, frame);
  if (!chunks_->split_all(std::move(damaged)).empty()) field.has_parted = true;
}

void Forces::blow(Field& field, double seconds) {
  const ForceOptions& force = field.options;
  const double waking = waking_share * length(world_->settings().gravity) * seconds;
  for (Index shard = 0; shard < chunks_->shard_count(); ++shard) {
    const Index index = chunks_->body_of(shard);
    const RigidBody& body = world_->body(index);
    const Vec3 at = chunks_->position_of(shard);
    const Vec3 offset = at - force.at.value_or(Vec3{});
    const double strength = strength_at(force, length(offset));
    if (strength == 0 || !body.yields()) continue;
    field.reached = true;

    // Small shards have more surface for their weight, and are carried off sooner.
    const double lightness = std::clamp(model_.typical.size / chunks_->size_of(shard),
                                        1 / greatest_lightness, greatest_lightness);
    const double rate = force.drag.value_or(0) * lightness;
    const Vec3 change =
        flow_change(force, offset, body.velocity_at(at), up_, -std::expm1(-rate * seconds), seconds,
                    model_.bounds.size() * core_share) *
        strength;
    if (body.state == BodyState::asleep && length(change) < waking) continue;
    world_->push(index, change * chunks_->graph().mass_of(shard), at);
  }
}

void Forces::report(Warnings& warnings) const {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    if (field.reached || field.has_parted || field.options.speed == 0) continue;
    if (const auto [needed, arrived] = field.nearest_miss; arrived > 0) {
      warnings.push_back(
          fmt::format("force.{} moved nothing: it is too weak to break a shard free. The one that "
                      "came nearest needed {:.3g} m/s at a bond where {:.3g} m/s arrived; raise "
                      "its {} or radius, or lower bonds.strength or bonds.level_factor",
                      i, needed, arrived, field.options.impulse ? "impulse" : "speed"));
      continue;
    }
    warnings.push_back(fmt::format(
        "force.{} moved nothing: {}", i,
        field.started ? "this [[force]] reaches no shard that is free to move, or is too weak to "
                        "break one free"
                      : "the time of this [[force]] is past the end of the clip"));
  }
}

}  // namespace shatter
