#include "physics/breaking/loads.h"

#include <algorithm>
#include <set>

#include "base/parallel.h"

namespace shatter {
namespace {

/// Times gravity. Contacts that push a chunk harder than this are a blow, not a support.
constexpr double steady_acceleration = 3;

/// Seconds. A chunk is judged at least this often while it moves,
constexpr double longest_interval = 0.1;
/// and whenever its contacts' force has grown enough to break it, were it this much worse placed.
constexpr double worse_placed = 2;

/// A section that broke passed on only part of the blow. Undoing more than this share of it would
/// let a chunk break for ever without slowing.
constexpr double most_undone = 0.9;

// A push is traced back through this many bodies, by contacts of over this share of the hardest.
constexpr int longest_drive = 4;
constexpr double driving_share = 0.1;

constexpr double touching_gap = 0.003;  ///< Of a typical shard's size.

/// On more supports than this, statics does not say which bear the weight.
constexpr std::size_t determinate_supports = 3;

/// What is crushed squirts out sideways, at this share of the speed of a fall by its own size.
constexpr double squirt_share = 0.7;

}  // namespace

Loads::Loads(World& world, Chunks& chunks, const Joints& joints, EventLog& events,
             const BondOptions& options, Random random)
    : world_(&world),
      chunks_(&chunks),
      joints_(&joints),
      events_(&events),
      breaks_brittle_(options.overload),
      is_enabled_(options.enabled &&
                  (options.overload ||
                   std::ranges::any_of(chunks.graph().links(), &BondGraph::Link::ductility))),
      objects_(chunks),
      random_(random) {}

void Loads::follow_cut() {
  if (!is_enabled_) return;
  watches_.clear();
  objects_ = Objects(*chunks_);
  damage_seen_ = chunks_->graph().damage().size();
}

void Loads::forget_damaged() {
  const BondGraph& graph = chunks_->graph();
  for (; damage_seen_ < graph.damage().size(); ++damage_seen_) {
    watches_.erase(chunks_->body_of(graph.links()[graph.damage()[damage_seen_]].shards[0]));
  }
  std::erase_if(watches_,
                [&](const auto& entry) { return chunks_->shards_of(entry.first).empty(); });
}

std::vector<Loads::Trial> Loads::gather(double seconds) {
  std::vector<Trial> trials;
  std::vector<Index> trial_of(world_->bodies().size(), no_index);
  const auto trial_for = [&](Index body) -> Trial* {
    if (chunks_->shards_of(body).size() < 2 || world_->body(body).sleeps()) return nullptr;
    if (trial_of[body] == no_index) {
      trial_of[body] = count_of(trials);
      trials.push_back({body, &watches_[body]});
    }
    return &trials[trial_of[body]];
  };
  if (const Index fixed = chunks_->fixed_body(); fixed != no_index) trial_for(fixed);

  const double blow = steady_acceleration * world_->settings().pull() * seconds;
  const auto is_struck = [&](const RigidBody& body) {
    return body.moves() && length(body.jolt) > blow;
  };
  const double gap = touching_gap * chunks_->typical().size;
  for (const ContactPoint& contact : world_->contacts()) {
    if (contact.impulse == Vec3{} && contact.gap > gap) continue;
    for (const std::size_t side : {0U, 1U}) {
      Trial* trial = trial_for(contact.bodies[side]);
      if (trial == nullptr) continue;
      const RigidBody& body = world_->body(contact.bodies[side]);
      const RigidBody& other = world_->body(contact.bodies[1 - side]);
      const Hit hit{contact.bodies, contact.hulls, contact.at};
      const bool is_blow = is_struck(body.yields() ? body : other);
      const Mat3 to_rest = transposed(body.turn) * (side == 0 ? 1 : -1);
      const bool is_firm = other.state != BodyState::awake && body.yields();
      trial->loads.push_back(
          {.shard = chunks_->shard_hit(side == 0 ? hit : hit.swapped()),
           .at = body.to_rest(contact.at),
           .force = to_rest * contact.impulse / std::max(seconds, is_blow ? impact_time : 0),
           .support = is_firm ? to_rest * contact.normal : Vec3{}});
      trial->force += length(trial->loads.back().force);
      if (contact.impulse != Vec3{}) trial->touched.push_back(contact.bodies[1 - side]);
    }
  }
  for (const Load& load : joints_->loads()) {
    Trial* trial = trial_for(chunks_->body_of(load.shard));
    if (trial == nullptr) continue;
    trial->loads.push_back(load);
    trial->force += length(load.force) + length(load.moment) / chunks_->typical().size;
  }
  return trials;
}

bool Loads::is_due(const Trial& trial) const {
  const Watch& watch = *trial.watch;
  if (!watch.framework) return trial.force > 0 || !world_->body(trial.body).yields();
  if (trial.force == 0) return false;
  return world_->time() > watch.time + longest_interval ||
         (trial.force > watch.force && worse_placed * watch.load * trial.force > watch.force);
}

// A plane meets only a few of the outermost points of a chunk, but all that lie on it are borne.
void Loads::add_plane_supports(Trial& trial) const {
  const RigidBody& body = world_->body(trial.body);
  const double gap = touching_gap * chunks_->typical().size;
  std::ranges::sort(trial.touched);
  trial.touched.erase(std::unique(trial.touched.begin(), trial.touched.end()), trial.touched.end());
  for (const Index other : trial.touched) {
    const std::optional<Plane> plane = world_->collisions().plane_of(other);
    if (!plane || !body.yields()) continue;
    const Vec3 up = transposed(body.turn) * plane->normal;
    const Plane at_rest = plane_through(body.to_rest(plane->normal * plane->offset), up);
    for (const Index shard : chunks_->shards_of(trial.body)) {
      if (at_rest.height_of(chunks_->pivot_of(shard)) > 2 * chunks_->size_of(shard)) continue;
      Vec3 sum;
      double count = 0;
      for (const Vec3& point : chunks_->outline_of(shard)) {
        if (at_rest.height_of(point) > gap) continue;
        sum += point;
        ++count;
      }
      if (count > 0) trial.loads.push_back({.shard = shard, .at = sum / count, .support = up});
    }
  }
}

void Loads::judge(Trial& trial) const {
  Watch& watch = *trial.watch;
  if (!watch.framework) watch.framework.emplace(chunks_->graph(), chunks_->shards_of(trial.body));
  const Vec3& gravity = world_->settings().gravity;
  if (watch.framework->solve(trial.loads, gravity)) {
    trial.verdict = find_overload(*watch.framework, objects_.axes(), breaks_brittle_);
  }
  if (!trial.verdict.sections.empty()) {
    add_plane_supports(trial);
    const auto supports = static_cast<std::size_t>(std::ranges::count_if(
        trial.loads, [](const Load& load) { return load.support != Vec3{}; }));
    if (supports > determinate_supports &&
        watch.framework->solve_on_supports(trial.loads, gravity)) {
      trial.verdict = find_overload(*watch.framework, objects_.axes(), breaks_brittle_);
    }
  }
  watch.time = world_->time();
  watch.force = trial.force;
  watch.load = trial.verdict.load;
}

void Loads::scatter(std::span<const Index> shards, const Vec3& across, double speed) {
  for (const Index shard : shards) {
    const Index body = chunks_->body_of(shard);
    if (chunks_->shards_of(body).size() > 1) continue;
    const Vec3 way = random_.in_unit_ball();
    world_->add_motion(body, (way - across * dot(way, across)) * speed,
                       random_.in_unit_ball() * (speed / chunks_->size_of(shard)));
  }
}

/// The bodies that pushed it, and those that drove them against it, as a ball does loose rubble.
std::vector<Index> Loads::find_pushers(const Trial& trial) const {
  std::set<Index> pushers(trial.touched.begin(), trial.touched.end());
  double hardest = 0;
  for (const ContactPoint& contact : world_->contacts()) {
    if (std::ranges::count(contact.bodies, trial.body) > 0)
      hardest = std::max(hardest, length(contact.impulse));
  }
  std::vector<std::array<Index, 2>> hard;
  for (const ContactPoint& contact : world_->contacts()) {
    const auto is_loose = [&](Index body) {
      return body != trial.body && world_->body(body).yields();
    };
    if (length(contact.impulse) > driving_share * hardest &&
        std::ranges::all_of(contact.bodies, is_loose)) {
      hard.push_back(contact.bodies);
    }
  }
  for (int link = 0; link < longest_drive; ++link) {
    const std::set<Index> before = pushers;
    for (const auto& [a, b] : hard) {
      if (before.contains(a) || before.contains(b)) pushers.insert({a, b});
    }
  }
  return {pushers.begin(), pushers.end()};
}

void Loads::give_way(const Trial& trial, int frame) {
  BondGraph& graph = chunks_->graph();
  const Framework& framework = *trial.watch->framework;
  const Mat3 turn = world_->body(trial.body).turn;
  std::vector<std::pair<std::vector<Index>, Vec3>> crushed;
  Event event{EventType::fracture, world_->time()};
  double worst = 0;
  bool is_loud = false;
  for (const Section& section : trial.verdict.sections) {
    std::vector<Index> shards;
    for (const Section::Side& side : section.members) {
      const Framework::Member& member = framework.members()[side.member];
      for (const Index bond : member.bonds) {
        if (!graph.break_bond(bond, frame)) continue;
        const auto& [a, b] = graph.links()[bond].shards;
        is_loud = is_loud || !graph.links()[bond].bends();
        event.impulse += graph.links()[bond].impulse;
        event.shards.insert(event.shards.end(), {a, b});
        if (!section.crushes) continue;
        const auto strength = [&](Index s) { return graph.fracture().substance_of(s).strength; };
        shards.push_back(
            graph.is_anchored(a) || (!graph.is_anchored(b) && strength(b) < strength(a)) ? b : a);
      }
      if (section.load > worst) event.at = world_->body(trial.body).to_world(member.centre);
      worst = std::max(worst, section.load);
    }
    for (const Index shard : shards) {
      for (const Index bond : graph.bonds_of(shard)) graph.break_bond(bond, frame);
    }
    if (!shards.empty()) crushed.emplace_back(std::move(shards), turn * section.normal);
  }
  if (event.shards.empty()) return;

  const double undone = std::min(1 - 1 / trial.verdict.load, most_undone);
  // What a joint passed on was within its strength already.
  if (!trial.touched.empty()) world_->undo_jolt(trial.body, undone);
  for (const Index body : find_pushers(trial)) world_->undo_jolt(body, undone);
  graph.drop_dangling(event.shards, frame);
  if (!chunks_->split(trial.body).empty() && is_loud) events_->add(std::move(event));
  const double speed =
      squirt_share * std::sqrt(2 * world_->settings().pull() * chunks_->typical().size);
  for (const auto& [shards, normal] : crushed) scatter(shards, normal, speed);
}

void Loads::shatter_pane(std::span<const Index> pane, int frame) {
  BondGraph& graph = chunks_->graph();
  Event event{EventType::fracture, world_->time(), chunks_->position_of(pane.front())};
  std::vector<Index> bodies;
  for (const Index shard : pane) {
    for (const Index bond : graph.bonds_of(shard)) {
      if (!graph.break_bond(bond, frame)) continue;
      event.impulse += graph.links()[bond].impulse;
      event.shards.push_back(shard);
      bodies.push_back(chunks_->body_of(shard));
    }
  }
  if (chunks_->split_all(std::move(bodies)).empty()) return;
  // Its pieces would stand on each other's edges, where real ones spring apart.
  scatter(pane, {}, breaking_speed(graph.fracture().substance_of(pane.front())));
  events_->add(std::move(event));
}

void Loads::break_overloaded(double seconds, int frame) {
  if (!is_enabled_) return;
  forget_damaged();
  std::vector<Trial> trials = gather(seconds);
  std::erase_if(trials, [&](const Trial& trial) { return !is_due(trial); });
  parallel_for(trials.size(), [&](std::size_t i) { judge(trials[i]); });
  const std::vector<std::vector<Index>> panes =
      breaks_brittle_ ? objects_.take_failed_panes(*world_) : std::vector<std::vector<Index>>();
  for (const Trial& trial : trials) {
    if (!trial.verdict.sections.empty()) give_way(trial, frame);
  }
  for (const std::vector<Index>& pane : panes) shatter_pane(pane, frame);
}

}  // namespace shatter
