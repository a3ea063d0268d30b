#include "physics/forces/forces.h"

#include <fmt/core.h>

#include <algorithm>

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
}

void Forces::explode(Field& field, double share, int frame) {
  std::vector<Index> shards;
  std::vector<BlastTarget> targets;
  for (Index shard = 0; shard < chunks_->shard_count(); ++shard) {
    if (chunks_->graph().is_anchored(shard)) continue;
    shards.push_back(shard);
    targets.push_back({chunks_->position_of(shard), chunks_->size_of(shard)});
  }
  const Blast blast(field.options, targets, up_, field.random);
  if (!field.started) break_bonds(blast, frame);

  Event event{EventType::fracture, world_->time(), field.options.at.value_or(Vec3{})};
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Kick& kick = blast.kicks()[i];
    const Index body = chunks_->body_of(shards[i]);
    if (kick.velocity == Vec3{} || !world_->body(body).yields()) continue;
    const double mass = chunks_->graph().mass_of(shards[i]);
    if (chunks_->shards_of(body).size() == 1) {
      world_->add_motion(body, kick.velocity * share, kick.spin * share);
    } else {
      world_->push(body, kick.velocity * (mass * share), targets[i].at);
    }
    event.shards.push_back(shards[i]);
    event.impulse += mass * length(kick.velocity);
    event.speed = std::max(event.speed, length(kick.velocity));
  }
  if (event.shards.empty()) return;
  field.reached = true;
  if (!field.started) events_->add(std::move(event));
}

void Forces::break_bonds(const Blast& blast, int frame) {
  BondGraph& graph = chunks_->graph();
  std::vector<Index> damaged, shaken;
  for (Index bond = 0; bond < graph.links().size(); ++bond) {
    const BondGraph::Link& link = graph.links()[bond];
    if (!link.holds()) continue;
    const Index body = chunks_->body_of(link.shards[0]);
    const Vec3 at = world_->body(body).to_world(graph.fracture().bonds[bond].centre);
    if (blast.speed_at(at) <= link.speed || !graph.break_bond(bond, frame)) continue;
    damaged.push_back(body);
    shaken.insert(shaken.end(), link.shards.begin(), link.shards.end());
  }
  graph.drop_dangling(shaken, frame);
  chunks_->split_all(std::move(damaged));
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
    if (field.reached || field.options.speed == 0) continue;
    warnings.push_back(fmt::format(
        "force.{} moved nothing: {}", i,
        field.started ? "this [[force]] reaches no shard that is free to move, or is too weak to "
                        "break one free"
                      : "the time of this [[force]] is past the end of the clip"));
  }
}

}  // namespace shatter
