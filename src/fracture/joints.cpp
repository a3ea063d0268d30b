#include "fracture/joints.h"

#include <algorithm>

namespace shatter {

JointStrengths::JointStrengths(const Fracture& fracture)
    : fracture_(&fracture), zones_(fracture.joints.size()) {
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    if (const auto& within = fracture.joints[i].within) zones_[i].emplace(*within);
  }
}

std::optional<double> JointStrengths::between(const std::array<Index, 2>& shards,
                                              const Vec3& centre) const {
  for (std::size_t rule = zones_.size(); rule-- > 0;) {
    if (fits(rule, shards, centre)) return fracture_->joints[rule].strength;
  }
  return std::nullopt;
}

bool JointStrengths::fits(std::size_t rule, const std::array<Index, 2>& shards,
                          const Vec3& centre) const {
  const auto& [first, second] = fracture_->joints[rule].sides;
  if (!first.empty()) {
    const Index a = fracture_->shards[shards[0]].object, b = fracture_->shards[shards[1]].object;
    if (a == b || !((first[a] && second[b]) || (first[b] && second[a]))) return false;
  }
  const std::optional<ZoneTest>& zone = zones_[rule];
  return !zone || zone->contains(centre);
}

void apply_joints(Fracture& fracture) {
  // A crack stays a bond however weak it is, since its faces are hidden and shown by it.
  constexpr double weakest = 1e-6;
  if (fracture.joints.empty()) return;
  const JointStrengths strengths(fracture);
  for (Bond& bond : fracture.bonds) {
    if (const auto strength = strengths.between(bond.shards, bond.centre)) {
      bond.strength = std::max(*strength, weakest);
    }
  }
}

}  // namespace shatter
