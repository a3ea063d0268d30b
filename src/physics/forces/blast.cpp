#include "physics/forces/blast.h"

#include <algorithm>

namespace shatter {
namespace {

/// rad/s. Any faster, and a shard only flickers from frame to frame.
constexpr double fastest_tumble = 30;

/// The default blast lies this share of the model's size below its centre, so that it lifts.
constexpr double blast_depth = 0.12;

// Default speeds, in units of sqrt(gravity * size).
constexpr double blast_speed = 1.1;  ///< Shards land about the model's size away, and stay in view.
constexpr double flow_speed = 2;     ///< At the default drag, enough to overcome friction.

/// What goes straight up or down lands where it stood. Taking this share off spreads the heap.
constexpr double outward_lean = 0.25;

// Without some spread in direction and speed, the model would only seem to swell.
constexpr double direction_spread = 0.2;
constexpr double slowest_share = 0.8;

/// A shard's rim turns at up to this share of its speed, as if it were pushed off centre.
constexpr double tumble_share = 0.5;
constexpr double sizes_in_a_radius = 20;  ///< Crumbs smaller than this tumble no faster.

/// A blast that only grazes the model is not raised to its full speed.
constexpr double greatest_gain = 3;

// With no radius the outer shards go fastest, so that the whole bursts open and none is blocked.
constexpr double share_at_centre = 0.45;
constexpr double share_from_distance = 0.55;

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
  if (!force.at) force.at = model.centre - up * (explodes ? blast_depth * size : 0);
  if (!force.speed) force.speed = (explodes ? blast_speed : flow_speed) * natural;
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
    const Vec3 leaning = outward - up * (outward_lean * dot(outward, up));
    // Sizes and shapes spread the shards of an impulse enough.
    const Vec3 spread = random.in_unit_ball() * direction_spread;
    const Vec3 direction = normalized(force.impulse ? outward + spread / 4 : leaning + spread);
    const double speed = speed_at(target.at, target.area_over_mass) *
                         random.uniform(force.impulse ? 1 : slowest_share, 1);
    const double tumble =
        force.spin * tumble_share * speed / std::max(target.size, farthest_ / sizes_in_a_radius);
    kicks_.push_back({direction * speed, random.in_unit_ball() * tumble});
    fastest = std::max(fastest, speed);
  }
  if (!force.impulse)
    gain_ = fastest > 0 ? std::min(force.speed.value_or(0) / fastest, greatest_gain) : 0;
  for (Kick& kick : kicks_) {
    const double rate = length(kick.spin) * gain_;
    kick = {kick.velocity * gain_,
            normalized(kick.spin) * std::min(rate, fastest_tumble * force.spin)};
  }
}

double Blast::speed_at(const Vec3& point, double area_over_mass) const {
  constexpr double speed_of_sound = 340;  // No grain outruns the air that pushes it.
  const double away = distance(point, centre_);
  if (force_.impulse) {
    return std::min(*force_.impulse * strength_at(force_, away) * area_over_mass, speed_of_sound);
  }
  const double share = force_.radius ? strength_at(force_, away)
                       : farthest_ > 0
                           ? share_at_centre + share_from_distance * std::min(away / farthest_, 1.0)
                           : 1;
  return force_.speed.value_or(0) * gain_ * share;
}

}  // namespace shatter
