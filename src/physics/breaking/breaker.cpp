#include "physics/breaking/breaker.h"

#include <algorithm>

#include "structure/dent.h"
#include "structure/snap.h"

namespace shatter {
namespace {

/// The share of the energy lost in that exchange that makes them spread and tumble.
constexpr double spray_share = 0.5;

/// A collider strikes a structure as if with the mass of this many of its shards.
constexpr double pressed_shards = 3;

/// Seconds over which pushes add up to one blow.
constexpr double jolt_memory = 0.05;

/// A jolt that grows by less than this factor in a step has peaked.
constexpr double jolt_growth = 1.2;

// How pieces spray, against a speed of 1 straight away from the hit.
constexpr double spray_scatter = 0.5;  ///< Hides that they all leave one point.
constexpr double spray_tumble = 0.6;   ///< At the rim: less than they travel, so they seem thrown.
constexpr double fastest_spray = 0.4;  ///< Of the hit's speed, so that debris stays in a cone.
constexpr double hemmed_spray = 0.1;   ///< In a hole they would jam if they spread any faster.

/// The farthest piece gets 1 / (1 + this) of the push of the nearest, so the middle leads.
constexpr double push_falloff = 4;

/// Of the blow's speed: how fast the halves of a plank spring apart.
constexpr double parting_share = 0.4;

/// s in which a striker passes through a plank that it has snapped. It throws the halves aside,
/// and must not split them into darts. Meanwhile they pass through each other: real splinters
/// give, where rigid ones would stay meshed and bear the load.
constexpr double passing_time = 0.15;

/// The pairs of hulls of `shards` that are in different bodies.
std::vector<PairKey> pairs_across(const Chunks& chunks, std::span<const Index> shards) {
  std::vector<PairKey> pairs;
  for (const Index first : shards) {
    for (const Index second : shards) {
      if (chunks.body_of(first) >= chunks.body_of(second)) continue;
      for (const Index a : chunks.hulls_of(first)) {
        for (const Index b : chunks.hulls_of(second)) pairs.push_back(pair_key(a, b));
      }
    }
  }
  return pairs;
}

/// Spreads `pieces` across the line of a hit and makes them tumble, with no net momentum and with
/// at most `energy` between them.
void spray(World& world, std::span<const Index> pieces, const Hit& hit, double energy,
           bool hemmed_in, Random& random) {
  std::vector<Vec3> velocities, spins;
  Vec3 momentum;
  double mass = 0;
  for (const Index index : pieces) {
    const RigidBody& piece = world.body(index);
    const double smallness = std::min(1.0, world.settings().unit_length / piece.reach);
    const Vec3 way =
        normalized(piece.pose.position - hit.at) + random.in_unit_ball() * spray_scatter;
    velocities.push_back((way - hit.normal * dot(way, hit.normal)) *
                         (smallness * (hemmed_in ? hemmed_spray : 1)));
    spins.push_back(random.in_unit_ball() * (spray_tumble * smallness * smallness / piece.reach));
    momentum += velocities.back() * piece.mass;
    mass += piece.mass;
  }
  // At a scale of s, the pieces gain rise * s + curve * s^2 in energy.
  double rise = 0, curve = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const RigidBody& piece = world.body(pieces[i]);
    velocities[i] -= momentum / mass;
    const Vec3 turning = piece.turn * (piece.inertia * (transposed(piece.turn) * spins[i]));
    rise += piece.mass * dot(piece.velocity, velocities[i]) + dot(piece.spin, turning);
    curve += (piece.mass * length_squared(velocities[i]) + dot(spins[i], turning)) / 2;
  }
  if (!(curve > 0)) return;
  const double affordable = (std::sqrt(rise * rise + 4 * curve * energy) - rise) / (2 * curve);
  const double scale = std::min(affordable, hit.speed * (hemmed_in ? hemmed_spray : fastest_spray));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    world.add_motion(pieces[i], velocities[i] * scale, spins[i] * scale);
  }
}

}  // namespace

Breaker::Breaker(World& world, Chunks& chunks, EventLog& events, const Objects& objects,
                 const SimulationOptions& options, const ModelFacts& model, Random random)
    : world_(&world),
      chunks_(&chunks),
      events_(&events),
      objects_(&objects),
      options_(&options),
      model_size_(model.bounds.size()),
      random_(random),
      histories_(chunks.shard_count()) {
  for (const Shard& shard : chunks.graph().fracture().shards) {
    least_threshold_ = std::min(least_threshold_, threshold_of(shard.part));
    const Part& part = chunks.graph().fracture().parts[shard.part];
    if (options.bonds.enabled && (part.substance.ductility > 0 || part.is_fibrous)) {
      denting_speed_ = std::sqrt(world.settings().pull() * chunks.typical().size);
    }
  }
}

const DynamicLimits& Breaker::limits_of(Index part) const {
  return options_->part_dynamic.empty() ? options_->dynamic : options_->part_dynamic[part];
}

double Breaker::threshold_of(Index index) const {
  const Part& part = chunks_->graph().fracture().parts[index];
  if (!limits_of(index).enabled || part.fixed) return infinity;
  return limits_of(index).threshold.value_or(breaking_speed(part.substance));
}

double Breaker::least_speed() const {
  return std::min({chunks_->graph().weakest_speed(), least_threshold_, denting_speed_});
}

bool Breaker::break_bonds(std::span<const Hit> hits, int frame) {
  bool came_apart = false;
  for (const Hit& hit : hits) {
    if (hit.speed <= std::min(chunks_->graph().weakest_speed(), denting_speed_)) continue;
    came_apart = strike(hit, frame) || came_apart;
    came_apart = strike(hit.swapped(), frame) || came_apart;
  }
  return give_way_to_colliders(frame) || came_apart;
}

// Nothing stops a collider, so each shard in its way comes free however slowly it is pressed.
bool Breaker::give_way_to_colliders(int frame) {
  BondGraph& graph = chunks_->graph();
  Index damaged = no_index;
  for (Hit hit : world_->presses()) {
    if (chunks_->shards_of(hit.bodies[0]).empty()) continue;
    const Index shard = chunks_->shard_hit(hit);
    if (graph.is_anchored(shard) || graph.is_loose(shard)) continue;
    hit.mass = pressed_shards * graph.mass_of(shard);
    (void)crack(hit, frame);
    for (const Index bond : graph.bonds_of(shard)) graph.break_bond(bond, frame);
    events_->add({EventType::fracture, world_->time(), hit.at, hit.impulse(), hit.speed, {shard}});
    damaged = hit.bodies[0];
  }
  return damaged != no_index && !chunks_->split(damaged).empty();
}

void Breaker::break_jammed(double last_step, int frame) {
  if (!options_->bonds.enabled) return;
  BondGraph& graph = chunks_->graph();
  std::vector<Index> damaged;
  for (const Hit& hit : jams_.find(*chunks_, last_step)) {
    const Index shard = chunks_->shard_hit(hit);
    // What is ductile yields to its load instead.
    if (graph.is_anchored(shard) || graph.is_loose(shard) ||
        graph.fracture().substance_of(shard).ductility > 0)
      continue;
    Event event{EventType::fracture, world_->time(), hit.at, 0, 0, {shard}};
    for (const Index bond : graph.bonds_of(shard)) {
      if (graph.break_bond(bond, frame)) event.impulse += graph.links()[bond].impulse;
    }
    events_->add(std::move(event));
    damaged.push_back(hit.bodies[0]);
  }
  if (!damaged.empty()) chunks_->split_all(std::move(damaged));
}

Damage Breaker::crack(const Hit& hit, int frame) {
  const Index body = hit.bodies[0];
  if (world_->time() < histories_[chunks_->shard_hit(hit)].spared_until) return {};
  const Shock shock{
      world_->body(body).to_rest(hit.at), chunks_->shard_hit(hit), hit.speed, hit.mass,
      world_->body(body).yields(),        Random(random_.bits())};
  Damage damage = spread_shock(
      chunks_->graph(), shock, [&](Index shard) { return chunks_->body_of(shard) == body; }, frame);
  return damage;
}

bool Breaker::dent(const Hit& hit, int frame) {
  BondGraph& graph = chunks_->graph();
  // A shard that hangs in a net of bent bonds has the whole net behind it.
  const RigidBody& striker = world_->body(hit.bodies[1]);
  const double mass = striker.rounding > 0 ? std::max(hit.mass, striker.mass / 2) : hit.mass;
  const Shock shock{world_->body(hit.bodies[0]).to_rest(hit.at), chunks_->shard_hit(hit), hit.speed,
                    mass};
  const std::size_t before = graph.damage().size();
  if (!spread_dent(graph, shock, impact_time, frame)) return false;
  std::vector<Index> bodies;
  for (const Index bond : std::span(graph.damage()).subspan(before)) {
    bodies.push_back(chunks_->body_of(graph.links()[bond].shards[0]));
  }
  return !chunks_->split_all(std::move(bodies)).empty();
}

bool Breaker::snap(const Hit& hit, int frame) {
  const RigidBody& body = world_->body(hit.bodies[0]);
  const Index shard = chunks_->shard_hit(hit);
  const bool was_fixed = !body.yields();
  const Fracture& fracture = chunks_->graph().fracture();
  Shock shock{body.to_rest(hit.at), shard, hit.speed, hit.mass};
  // What a ball falls on has the ground behind it, so even a glancing hit must stop all of the
  // ball.
  const RigidBody& striker = world_->body(hit.bodies[1]);
  const Vec3 down = normalized(world_->settings().gravity, {});
  const double fall = dot(striker.velocity - body.velocity, down);
  if (striker.rounding > 0 && dot(hit.normal, down) > 0 &&
      striker.mass * fall * std::abs(fall) > hit.impulse() * hit.speed) {
    shock.mass = striker.mass;
    shock.speed = fall;
  }
  const Damage damage =
      snap_plank(chunks_->graph(), shock, transposed(body.turn) * hit.normal,
                 objects_->axes()[fracture.shards[shard].object],
                 fracture.substance_of(shard).strength * options_->bonds.strength, frame);
  if (damage.shards.empty() || chunks_->split(hit.bodies[0]).empty()) return false;
  events_->add(
      {EventType::fracture, world_->time(), hit.at, damage.impulse, hit.speed, damage.shards});
  scatter(hit, damage.shards, carried_share * damage.impulse, was_fixed);
  for (const Index piece : damage.shards)
    histories_[piece].spared_until = world_->time() + passing_time;
  world_->spare_briefly(pairs_across(*chunks_, damage.shards), passing_time);
  for (const Index half : bodies_of(damage.shards)) {
    const Vec3 offset = world_->body(half).pose.position - hit.at;
    const Vec3 outward = normalized(offset - hit.normal * dot(offset, hit.normal), {});
    world_->add_motion(half, outward * (parting_share * shock.speed), {});
  }
  return true;
}

bool Breaker::strike(Hit hit, int frame) {
  const Index body = hit.bodies[0];
  if (chunks_->shards_of(body).empty()) return false;
  const Fracture& fracture = chunks_->graph().fracture();
  const Index shard = chunks_->shard_hit(hit);
  if (fracture.substance_of(shard).ductility > 0) return dent(hit, frame);
  if (chunks_->shards_of(body).size() < 2) return false;
  if (snap(hit, frame)) return true;
  if (options_->bonds.overload && world_->body(hit.bodies[1]).rounding == 0) {
    // A long or flat thing snaps before the rest of its mass comes to bear on the spot.
    const Index object = fracture.shards[shard].object;
    const double side = objects_->thickness(object);
    const double backing =
        fracture.substance_of(shard).density * side * side * side * objects_->chunkiness(object);
    hit.mass = std::min(hit.mass, backing);
  }
  const Damage damage = crack(hit, frame);
  if (damage.shards.empty()) return false;

  const bool was_fixed = !world_->body(body).yields();
  if (chunks_->split(body).empty()) return false;
  events_->add(
      {EventType::fracture, world_->time(), hit.at, damage.impulse, hit.speed, damage.shards});
  scatter(hit, damage.shards, carried_share * damage.impulse, was_fixed);
  return true;
}

void Breaker::break_jolted(double last_step, int frame) {
  if (!options_->bonds.enabled || options_->bonds.overload) return;
  const WorldSettings& settings = world_->settings();
  const double kept = std::exp(-last_step / jolt_memory);
  jolts_.resize(world_->bodies().size());
  for (Index index = 0; index < jolts_.size(); ++index) {
    const RigidBody& body = world_->body(index);
    if (body.state != BodyState::awake || chunks_->shards_of(index).size() < 2) continue;
    // Being held up against gravity is no jolt. One that is still growing waits for its peak.
    const Vec3 before = jolts_[index];
    jolts_[index] =
        before * kept + (body.pushed ? body.jolt + settings.gravity * last_step : Vec3{});
    const double speed = length(before);
    if (speed <= chunks_->graph().weakest_speed() || length(jolts_[index]) > jolt_growth * speed)
      continue;
    jolts_[index] = {};

    const Hit hit{{index, no_index}, {no_index, no_index}, body.jolt_at, before / speed, speed,
                  body.mass};
    const Damage damage = crack(hit, frame);
    if (damage.shards.empty() || chunks_->split(index).empty()) continue;
    events_->add(
        {EventType::fracture, world_->time(), hit.at, damage.impulse, speed, damage.shards});
    const double lost = std::min(damage.impulse, hit.impulse()) * speed / 2;
    spray(*world_, bodies_of(damage.shards), hit, carried_share * spray_share * lost, false,
          random_);
  }
}

/// Those that yield, each once.
std::vector<Index> Breaker::bodies_of(std::span<const Index> shards) const {
  std::vector<Index> bodies;
  for (const Index shard : shards) {
    if (world_->body(chunks_->body_of(shard)).yields()) bodies.push_back(chunks_->body_of(shard));
  }
  std::ranges::sort(bodies);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  return bodies;
}

// The striker pays `impulse` for the break, and keeps the rest of its momentum. The pieces get what
// it paid, the nearest the most.
void Breaker::scatter(const Hit& hit, std::span<const Index> shards, double impulse,
                      bool was_fixed) {
  if (hit.hulls[1] == no_index) return;  // An explosion, which throws the pieces itself.
  const Index striker = world_->collisions().body_of(hit.hulls[1]);
  if (striker == no_index) return;  // It was cut up by the same hit, and cannot pay.
  double farthest = 0;
  for (const Index shard : shards) {
    farthest = std::max(farthest, length_squared(chunks_->position_of(shard) - hit.at));
  }
  const auto weight_of = [&](Index shard) {
    return farthest /
           (farthest + push_falloff * length_squared(chunks_->position_of(shard) - hit.at));
  };
  double total = 0, heaviest = 0;
  for (const Index shard : shards) {
    total += chunks_->graph().mass_of(shard) * weight_of(shard);
    heaviest = std::max(heaviest, weight_of(shard));
  }
  if (!(total > 0)) return;
  // Within these bounds no piece outruns the striker, so the exchange can only lose energy.
  const double paid = std::min({impulse, hit.impulse() / 2, hit.speed / 2 * total / heaviest});

  double carried = 0;
  for (const Index shard : shards) {
    const Index piece = chunks_->body_of(shard);
    if (!world_->body(piece).yields()) continue;
    const double share = paid * chunks_->graph().mass_of(shard) * weight_of(shard) / total;
    world_->push(piece, hit.normal * share, chunks_->position_of(shard));
    carried += share;
  }
  world_->push(striker, hit.normal * -paid, hit.at);

  spray(*world_, bodies_of(shards), hit, spray_share * carried * hit.speed / 2, was_fixed, random_);
}

}  // namespace shatter
