#include "physics/breaking/jams.h"

#include <algorithm>

#include "geometry/disjoint_sets.h"

namespace shatter {
namespace {

/// Times the weight of all that a collider moves. Carrying or ploughing it takes far less.
constexpr double jamming_weights = 20;

/// A blow passes sooner than this.
constexpr int steps_in_a_jam = 3;

/// Of a chunk's hardest contact. Those over this share are crushed with it.
constexpr double crushing_share = 0.25;

struct Squeeze {
  double impulse = 0, hardest = 0;  ///< N s: of all its contacts, and of one.
};

/// Per body: the mass of all that presses on it and on each other, or 0 if no collider drives that.
std::vector<double> driven_masses(const World& world) {
  const std::vector<RigidBody>& bodies = world.bodies();
  DisjointSets sets(bodies.size());
  const auto passes_on = [&](Index body) {
    return bodies[body].moves() || !bodies[body].is_scenery;
  };
  for (const ContactPoint& contact : world.contacts()) {
    if (contact.impulse != Vec3{} && std::ranges::all_of(contact.bodies, passes_on)) {
      sets.join(contact.bodies[0], contact.bodies[1]);
    }
  }
  std::vector<double> sums(bodies.size()), masses(bodies.size());
  std::vector<char> driven(bodies.size());
  for (Index body = 0; body < bodies.size(); ++body) {
    sums[sets.find(body)] += bodies[body].mass;
    if (bodies[body].state == BodyState::driven) driven[sets.find(body)] = 1;
  }
  for (Index body = 0; body < bodies.size(); ++body) {
    if (driven[sets.find(body)] != 0) masses[body] = sums[sets.find(body)];
  }
  return masses;
}

}  // namespace

std::vector<Hit> Jams::find(const Chunks& chunks, double last_step) {
  const World& world = chunks.world();
  const std::vector<RigidBody>& bodies = world.bodies();
  if (!any_is_driven(bodies)) {
    steps_.clear();
    return {};
  }
  std::vector<Squeeze> squeezes(bodies.size());
  for (const ContactPoint& contact : world.contacts()) {
    for (const Index body : contact.bodies) {
      squeezes[body].impulse += length(contact.impulse);
      squeezes[body].hardest = std::max(squeezes[body].hardest, length(contact.impulse));
    }
  }
  const std::vector<double> masses = driven_masses(world);
  const double limit = jamming_weights * world.settings().pull() * last_step;
  steps_.resize(bodies.size());
  for (Index body = 0; body < bodies.size(); ++body) {
    // Forces that only speed it up do not squeeze it, and those that do come in pairs.
    const double spent = bodies[body].mass * length(bodies[body].jolt);
    const bool is_squeezed = masses[body] > 0 && chunks.shards_of(body).size() > 1 &&
                             (squeezes[body].impulse - spent) / 2 > limit * masses[body];
    steps_[body] = is_squeezed ? steps_[body] + 1 : 0;
  }

  std::vector<Hit> presses;
  for (const ContactPoint& contact : world.contacts()) {
    const Hit hit{contact.bodies, contact.hulls, contact.at, contact.normal};
    for (const Hit& side : {hit, hit.swapped()}) {
      const Index body = side.bodies[0];
      if (steps_[body] >= steps_in_a_jam &&
          length(contact.impulse) > crushing_share * squeezes[body].hardest) {
        presses.push_back(side);
      }
    }
  }
  return presses;
}

}  // namespace shatter
