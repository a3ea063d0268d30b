#include "physics/breaking/breaker.h"

#include <algorithm>

#include "base/limits.h"
#include "structure/dent.h"
#include "structure/snap.h"

namespace shatter {
namespace {

/// The share of the impulse spent on breaking that the pieces carry off.
constexpr double carried_share = 0.5;

/// The share of the energy lost in that exchange that makes them spread and tumble.
constexpr double spray_share = 0.5;

/// A collider strikes a structure as if with the mass of this many of its shards.
constexpr double pressed_shards = 3;

/// Seconds over which pushes add up to one blow.
constexpr double jolt_memory = 0.05;

/// A jolt that grows by less than this factor in a step has peaked.
constexpr double jolt_growth = 1.2;

/// The side of a box that holds about as much as a ball of radius 1.
constexpr double side_per_radius = 1.7;

// How pieces spray, against a speed of 1 straight away from the hit.
constexpr double spray_scatter = 0.5;  ///< Hides that they all leave one point.
constexpr double spray_tumble = 0.6;   ///< At the rim: less than they travel, so they seem thrown.
constexpr double fastest_spray = 0.4;  ///< Of the hit's speed, so that debris stays in a cone.
constexpr double hemmed_spray = 0.1;   ///< In a hole they would jam if they spread any faster.

/// The farthest piece gets 1 / (1 + this) of the push of the nearest, so the middle leads.
constexpr double push_falloff = 4;

/// A hit this many radii from an earlier crater's centre strikes matter that has been cut before.
constexpr double crater_reach = 1.5;

// A hit's severity is the mass that it could shake loose, over `full_severity` times the mass in
// reach. At 1 it makes all the pieces that the recipe allows.
constexpr double full_severity = 4;
constexpr double least_severity = 0.01;  ///< Less would only chip off a crumb.
constexpr double count_exponent =
    0.75;  ///< Under 1, so that a gentle hit still makes a few pieces.
constexpr double radius_exponent = 0.2;   ///< So a harder hit makes finer pieces, not only more.
constexpr double fewer_per_depth = 2;     ///< Pieces of pieces would soon use up max_shards.
constexpr double mean_over_smallest = 8;  ///< By volume: leaves room for pieces of unequal size.

/// Nothing stops a collider, so it counts as this many times the mass in reach and the threshold.
constexpr double collider_excess = 2;

/// A cut costs what would bring its pieces to this many times the threshold: each has several
/// bonds.
constexpr double cut_cost = 3;

/// Of the blow's speed: how fast the halves of a plank spring apart.
constexpr double parting_share = 0.4;

/// s in which a striker passes through a plank that it has snapped. It throws the halves aside,
/// and must not split them into darts. Meanwhile they pass through each other: real splinters
/// give, where rigid ones would stay meshed and bear the load.
constexpr double passing_time = 0.15;

/// Roughly the volume of a shard that lies within `radius` of a point on it.
double volume_in_reach(const Shard& shard, std::optional<double> radius) {
  if (!radius) return shard.mass.volume;
  const Vec3 extent = bounds_of(shard.piece.surface.positions).extent();
  double volume = shard.mass.volume;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (extent[axis] > side_per_radius * *radius)
      volume *= side_per_radius * *radius / extent[axis];
  }
  return volume;
}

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

std::optional<Breaker::PlannedCut> Breaker::plan_cut(Hit hit, int room) {
  if (hit.bodies[0] == no_index || chunks_->shards_of(hit.bodies[0]).empty()) return std::nullopt;
  const RigidBody& body = world_->body(hit.bodies[0]);
  const Index index = chunks_->shard_hit(hit);
  const Fracture& fracture = chunks_->graph().fracture();
  const Index part = fracture.shards[index].part;
  if (threshold_of(part) == infinity) return std::nullopt;
  const DynamicLimits& limits = limits_of(part);
  const double density = fracture.substance_of(index).density;
  const Vec3 at = body.to_rest(hit.at);
  int depth = histories_[index].depth;
  for (const Sphere& crater : histories_[index].craters) {
    depth += distance(at, crater.at) < crater_reach * crater.radius ? 1 : 0;
  }
  if (depth >= limits.max_depth) return std::nullopt;

  // The mass that the same hit would shake loose if it were bonded, against the mass in reach.
  const double threshold = threshold_of(part) * std::pow(limits.depth_factor, depth);
  const double volume = volume_in_reach(fracture.shards[index], limits.radius);
  if (hit.mass == 0) {  // A collider against an anchored shard.
    hit.mass = collider_excess * density * volume;
    hit.speed = std::max(hit.speed, collider_excess * threshold);
  }
  const double severity =
      std::min(1.0, hit.mass * (hit.speed / threshold - 1) / (full_severity * density * volume));
  const double share = std::min(1.0, 2.0 * (1 + fewer_per_depth * depth) / limits.shards);
  const double needed = std::max(least_severity, std::pow(share, 1 / count_exponent));
  misses_.note_weak(hit.speed,
                    threshold * (1 + needed * full_severity * density * volume / hit.mass));
  if (!(severity > least_severity)) return std::nullopt;
  if (!chunks_->graph().is_loose(index)) {
    if (severity >= needed) misses_.note_bonded();
    return std::nullopt;
  }

  const double side = limits.min_size.value_or(model_size_ / 100);
  const double smallest = side * side * side;
  const double wanted =
      limits.shards * std::pow(severity, count_exponent) / (1 + fewer_per_depth * depth);
  const double pieces = std::min(
      {wanted, volume / (mean_over_smallest * smallest), room + (limits.radius ? 0.0 : 1.0)});
  if (const double fewest = std::min(2.0, limits.shards * 0.5); pieces < fewest) {
    if (wanted < fewest) return std::nullopt;
    const double fitting = std::cbrt(volume / (mean_over_smallest * fewest));
    if (side > fitting) misses_.note_small(side, fitting);
    if (side <= fitting) misses_.note_full();
    return std::nullopt;
  }
  misses_.note_cut();

  Blow blow{.shard = index,
            .at = at,
            .direction = transposed(body.turn) * hit.normal,
            .force = hit.impulse() * hit.speed / std::cbrt(volume),
            .pieces = std::max(2, static_cast<int>(pieces)),
            .depth = depth,
            .min_volume = smallest};
  if (limits.radius) blow.radius = *limits.radius * std::pow(severity, radius_exponent);
  return PlannedCut{blow, hit, !body.yields()};
}

std::vector<Blow> Breaker::plan_cuts(std::span<const Hit> hits) {
  plan_.clear();
  if (!options_->dynamic.enabled) return {};
  const auto affordable = static_cast<int>(limits::max_poses / options_->frames);
  int room =
      std::min(options_->dynamic.max_shards, affordable) - static_cast<int>(chunks_->shard_count());
  if (room <= 0) misses_.note_full();
  std::vector<Hit> all = world_->presses();
  all.insert(all.end(), hits.begin(), hits.end());
  for (const Hit& both : all) {
    for (const Hit& hit : {both, both.swapped()}) {
      const std::optional<PlannedCut> cut = room > 0 ? plan_cut(hit, room) : std::nullopt;
      const auto same_shard = [&](const PlannedCut& c) { return c.blow.shard == cut->blow.shard; };
      if (!cut || std::ranges::any_of(plan_, same_shard)) continue;
      room -= cut->blow.pieces - 1;
      plan_.push_back(*cut);
    }
  }
  std::ranges::sort(plan_, {}, [](const PlannedCut& cut) { return cut.blow.shard; });
  std::vector<Blow> blows;
  blows.reserve(plan_.size());
  for (const PlannedCut& cut : plan_) blows.push_back(cut.blow);
  return blows;
}

void Breaker::follow_cut(std::span<const Index> parents, int frame) {
  chunks_->follow_cut(parents, frame);
  events_->follow_cut(parents);
  std::vector<History> histories;
  histories.reserve(parents.size());
  for (const Index parent : parents) histories.push_back(histories_[parent]);
  histories_ = std::move(histories);

  for (const PlannedCut& cut : plan_) {
    const auto [first, end] = std::equal_range(parents.begin(), parents.end(), cut.blow.shard);
    const auto begin = static_cast<Index>(first - parents.begin());
    const auto count = static_cast<Index>(end - first);
    double whole = 0;
    for (Index shard = begin; shard < begin + count; ++shard)
      whole += chunks_->graph().mass_of(shard);

    std::vector<Index> pieces;
    double freed = 0;
    for (Index shard = begin; shard < begin + count; ++shard) {
      const double mass = chunks_->graph().mass_of(shard);
      if (cut.blow.radius && mass > whole / 2) {
        histories_[shard].craters.push_back({cut.blow.at, *cut.blow.radius});
        continue;
      }
      histories_[shard] = {cut.blow.depth + 1, {}};
      pieces.push_back(shard);
      freed += mass;
    }
    if (count < 2) continue;
    const double threshold = threshold_of(chunks_->graph().fracture().shards[begin].part);
    const double impulse = std::min(cut_cost * freed * threshold, cut.hit.impulse());
    events_->add({EventType::fracture, world_->time(), cut.hit.at, impulse, cut.hit.speed, pieces});
    scatter(cut.hit, pieces, carried_share * impulse, cut.was_fixed);
  }
}

}  // namespace shatter
