#include "physics/joints/joints.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/name_list.h"

namespace shatter {
namespace {

/// 1/s. The air and its own fibres bring what swings on a rope to rest.
constexpr double rope_damping = 0.8;

/// Of the model's typical shard. A point farther than this from its object is probably a mistake.
constexpr double stray_distance = 1;

const RigidBody the_world{.state = BodyState::fixed};

/// Fewer make a hinge and not a curve. Beside things that bend, one shard is meant to stay whole.
constexpr int fewest_bending_shards = 5;

void warn_of_stiff_objects(const Fracture& fracture, Warnings& warnings) {
  std::vector<int> counts(fracture.objects.size());
  for (Index i = 0; i < fracture.shards.size(); ++i) {
    if (fracture.substance_of(i).ductility > 0 && !fracture.parts[fracture.shards[i].part].fixed)
      ++counts[fracture.shards[i].object];
  }
  const int most = std::ranges::max(counts);
  NameList names;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] >= (most > 1 ? 2 : 1) && counts[i] < fewest_bending_shards) {
      names.add(counts.size() > 1 ? fracture.objects[i] : "the model");
    }
  }
  if (names.empty()) return;
  warnings.push_back(
      fmt::format("a ductile material bends only between shards, and there are too few to bend in "
                  "{}; cut each into {} or more",
                  names.text(), fewest_bending_shards));
}

}  // namespace

Joints::Joints(World& world, Chunks& chunks, EventLog& events, const SimulationOptions& options,
               Warnings& warnings)
    : world_(&world), chunks_(&chunks), events_(&events) {
  for (std::size_t i = 0; i < options.hinges.size(); ++i) {
    ties_.emplace_back(options.hinges[i], fmt::format("hinge.{}", i), chunks);
  }
  for (std::size_t i = 0; i < options.ropes.size(); ++i) {
    ties_.emplace_back(options.ropes[i], fmt::format("rope.{}", i), chunks);
  }
  BondGraph& graph = chunks.graph();
  std::vector<Index> parted;
  for (const Tie& tie : ties_) {
    for (Index bond = 0; bond < graph.links().size(); ++bond) {
      if (!tie.replaces(graph.fracture().bonds[bond], graph.fracture())) continue;
      graph.tear(bond, 0);
      parted.push_back(chunks.body_of(graph.links()[bond].shards[0]));
    }
    for (const std::size_t side : {0U, 1U}) {
      if (tie.shards()[side] == no_index) continue;
      const Box near = bounds_of(chunks.outline_of(tie.shards()[side]));
      if (near.padded(stray_distance * chunks.typical().size).contains(tie.points()[side]))
        continue;
      warnings.push_back(fmt::format(
          "{} is fastened at a point that is far from its object; check at", tie.key()));
    }
  }
  if (options.bonds.enabled) warn_of_stiff_objects(graph.fracture(), warnings);
  chunks.split_all(std::move(parted));
  spare_contacts();
}

const RigidBody& Joints::body_at(Index shard) const {
  return shard == no_index ? the_world : world_->body(chunks_->body_of(shard));
}

// Shards that bend or swing against each other overlap at one edge of what they shared.
void Joints::spare_contacts() {
  const BondGraph& graph = chunks_->graph();
  std::vector<PairKey> pairs;
  const auto spare = [&](const std::array<Index, 2>& shards) {
    for (const Index a : chunks_->hulls_of(shards[0])) {
      for (const Index b : chunks_->hulls_of(shards[1])) pairs.push_back(pair_key(a, b));
    }
  };
  for (const auto& [bond, shards] : bent_shards_) spare(shards);
  for (const Tie& tie : ties_) {
    if (tie.is_rope() || tie.shards()[1] == no_index) continue;
    spare(tie.shards());
    for (const Bond& bond : graph.fracture().bonds) {
      if (tie.replaces(bond, graph.fracture())) spare(bond.shards);
    }
  }
  world_->spare_contacts(std::move(pairs));
}

void Joints::add_bend(Index index) {
  const BondGraph& graph = chunks_->graph();
  const Bond& bond = graph.fracture().bonds[index];
  const double span =
      std::max(distance(chunks_->pivot_of(bond.shards[0]), chunks_->pivot_of(bond.shards[1])),
               chunks_->typical().size);
  bends_.try_emplace(index, bond, graph.links()[index], span);
  bent_shards_[index] = bond.shards;
}

void Joints::take_new_bends() {
  const BondGraph& graph = chunks_->graph();
  const std::size_t before = bends_.size();
  for (; damage_seen_ < graph.damage().size(); ++damage_seen_) {
    const Index bond = graph.damage()[damage_seen_];
    if (graph.links()[bond].bends()) add_bend(bond);
  }
  if (bends_.size() > before) spare_contacts();
}

void Joints::follow_cut(std::span<const Index> parents) {
  const BondGraph& graph = chunks_->graph();
  damage_seen_ = graph.damage().size();
  if (bends_.empty() && ties_.empty()) return;
  std::map<std::array<Index, 2>, BentBond> before;
  for (const auto& [bond, shards] : bent_shards_) before.emplace(shards, bends_.at(bond));
  bends_.clear();
  bent_shards_.clear();
  for (Index bond = 0; bond < graph.links().size(); ++bond) {
    if (!graph.links()[bond].bends()) continue;
    add_bend(bond);
    const auto& [a, b] = graph.links()[bond].shards;
    const auto old = before.find({parents[a], parents[b]});
    if (old != before.end()) bends_.at(bond).inherit(old->second);
  }
  for (Tie& tie : ties_) tie.attach(*chunks_);
  spare_contacts();
}

/// Returns whether there is anything for it to hold.
bool Joints::add_joint(const std::array<Index, 2>& shards, Joint joint) {
  joint.bodies = {chunks_->body_of(shards[0]),
                  shards[1] == no_index ? no_index : chunks_->body_of(shards[1])};
  if (joint.bodies[0] == joint.bodies[1]) return false;
  if (!body_at(shards[0]).yields() && !body_at(shards[1]).yields()) return false;
  world_->joints().push_back(joint);
  return true;
}

void Joints::tie(double seconds) {
  take_new_bends();
  world_->joints().clear();
  active_bends_.clear();
  active_ties_.clear();
  for (const auto& [bond, bend] : bends_) {
    const std::array<Index, 2>& shards = chunks_->graph().links()[bond].shards;
    if (add_joint(shards, bend.joint(body_at(shards[0]), body_at(shards[1]), seconds))) {
      active_bends_.push_back(bond);
    }
  }
  for (Index i = 0; i < ties_.size(); ++i) {
    const std::array<Index, 2>& shards = ties_[i].shards();
    if (add_joint(shards, ties_[i].joint(body_at(shards[0]), body_at(shards[1]), seconds))) {
      active_ties_.push_back(i);
    }
  }
}

void Joints::tear(const std::array<Index, 2>& shards, const Vec3& at_rest, double impulse) {
  Event event{EventType::fracture, world_->time(), body_at(shards[0]).to_world(at_rest), impulse};
  for (const Index shard : shards) {
    if (shard == no_index) continue;
    event.shards.push_back(shard);
    world_->wake(chunks_->body_of(shard));
  }
  events_->add(std::move(event));
}

void Joints::follow(double seconds, int frame) {
  const std::size_t before = bends_.size() + ties_.size();
  auto solved = world_->joints().begin();
  for (const Index bond : active_bends_) {
    const std::array<Index, 2>& shards = chunks_->graph().links()[bond].shards;
    BentBond& bend = bends_.at(bond);
    bend.follow(*solved++, body_at(shards[0]), body_at(shards[1]), seconds);
    if (!bend.is_torn()) continue;
    tear(shards, bend.centre(), chunks_->graph().links()[bond].impulse);
    chunks_->graph().tear(bond, frame);
    bends_.erase(bond);
    bent_shards_.erase(bond);
  }
  for (const Index i : active_ties_) {
    Tie& tie = ties_[i];
    tie.follow(*solved, seconds);
    for (const Index body : (solved++)->bodies) {
      if (body == no_index || !tie.is_rope() || tie.wrench().force == Vec3{}) continue;
      const RigidBody& hung = world_->body(body);
      const double loss = std::min(1.0, rope_damping * seconds);
      if (hung.moves()) world_->add_motion(body, hung.velocity * -loss, hung.spin * -loss);
    }
    if (tie.is_torn()) tear(tie.shards(), tie.points()[0], length(tie.wrench().force) * seconds);
  }
  std::erase_if(ties_, [](const Tie& tie) { return tie.is_torn(); });
  if (bends_.size() + ties_.size() < before) spare_contacts();
}

std::vector<Load> Joints::loads() const {
  std::vector<Load> loads;
  const auto add = [&](const std::array<Index, 2>& shards, const std::array<Vec3, 2>& points,
                       const Wrench& wrench) {
    if (&body_at(shards[0]) == &body_at(shards[1])) return;
    for (const std::size_t side : {0U, 1U}) {
      if (shards[side] == no_index) continue;
      const Mat3 to_rest = transposed(body_at(shards[side]).turn) * (side == 0 ? 1 : -1);
      loads.push_back(
          {shards[side], points[side], to_rest * wrench.force, to_rest * wrench.moment});
    }
  };
  for (const auto& [bond, bend] : bends_) {
    add(chunks_->graph().links()[bond].shards, {bend.centre(), bend.centre()}, bend.wrench());
  }
  for (const Tie& tie : ties_) add(tie.shards(), tie.points(), tie.wrench());
  return loads;
}

}  // namespace shatter
