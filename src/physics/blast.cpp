#include "physics/blast.h"

#include <algorithm>

namespace shatter {
namespace {

/// rad/s. Any faster, and a shard only flickers from frame to frame.
constexpr double fastest_tumble = 30;

}  // namespace

double strength_at(const ForceOptions& force, double distance) {
  if (!force.radius) return 1;
  const double left = 1 - distance / *force.radius;
  if (left <= 0) return 0;
  return force.falloff == Falloff::none ? 1 : force.falloff == Falloff::linear ? left : left * left;
}

ForceOptions scaled_to_model(ForceOptions force, const ModelFacts& model, const Vec3& up,
                             double pull) {
  // At speeds in this proportion, a model of any size throws its shards in arcs of the same shape.
  const double size = model.bounds.size();
  const double natural = std::sqrt(pull * size);
  const bool explodes = force.type == ForceType::explosion;
  if (!force.at) force.at = model.centre - up * (explodes ? 0.12 * size : 0);
  if (!force.speed) force.speed = (explodes ? 1.1 : 2) * natural;
  if (!force.drag) force.drag = natural / size;
  return force;
}

Blast::Blast(const ForceOptions& force, std::span<const BlastTarget> targets, const Vec3& up,
             Random random)
    : force_(force), centre_(force.at.value_or(Vec3{})) {
  for (const BlastTarget& target : targets) {
    farthest_ = std::max(farthest_, distance(target.at, centre_));
  }
  double fastest = 0;
  for (const BlastTarget& target : targets) {
    const Vec3 outward = normalized(target.at - centre_, random.direction());
    // What goes straight up or down lands where it stood. Leaning outward spreads the heap.
    const Vec3 leaning = outward - up * (0.25 * dot(outward, up));
    const Vec3 direction = normalized(leaning + random.in_unit_ball() * 0.2);
    const double speed = speed_at(target.at) * random.uniform(0.8, 1);
    const double tumble = force.spin * 0.5 * speed / std::max(target.size, farthest_ / 20);
    kicks_.push_back({direction * speed, random.in_unit_ball() * tumble});
    fastest = std::max(fastest, speed);
  }
  // A blast that only grazes the model is not raised to its full speed.
  gain_ = fastest > 0 ? std::min(force.speed.value_or(0) / fastest, 3.0) : 0;
  for (Kick& kick : kicks_) {
    const double rate = length(kick.spin) * gain_;
    kick = {kick.velocity * gain_,
            normalized(kick.spin) * std::min(rate, fastest_tumble * force.spin)};
  }
}

double Blast::speed_at(const Vec3& point) const {
  const double away = distance(point, centre_);
  // With no radius the outer shards go fastest, so that the whole bursts open and none is blocked.
  const double share = force_.radius   ? strength_at(force_, away)
                       : farthest_ > 0 ? 0.45 + 0.55 * std::min(away / farthest_, 1.0)
                                       : 1;
  return force_.speed.value_or(0) * gain_ * share;
}

}  // namespace shatter
