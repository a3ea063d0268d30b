#include "jobs/make_guides.h"

#include <algorithm>

#include "geometry/outlines.h"
#include "physics/forces/blast.h"
#include "recipe/document.h"
#include "recipe/marked_keys.h"
#include "recipe/recipe_keys.h"

namespace shatter {
namespace {

// Shares of the model's size.
constexpr double cross_share = 0.04;
constexpr double arrow_share = 0.4;

void add_lines(Guide& guide, const Outline& lines) {
  guide.lines.insert(guide.lines.end(), lines.begin(), lines.end());
}

/// A cross at a point, and a ball around it if it has a radius.
Guide point_guide(GuideKind kind, std::string key, const Vec3& at, std::optional<double> radius,
                  double model_size) {
  Guide guide{kind, std::move(key), at};
  for (const Vec3& arm : (diagonal_matrix({1, 1, 1}) * (cross_share * model_size)).rows) {
    guide.lines.push_back({at - arm, at + arm});
  }
  if (radius) add_lines(guide, outline_of(Sphere{at, *radius}));
  return guide;
}

Guide zone_guide(const std::string& key, Zone zone) {
  if (!zone.mesh.path.empty() && zone.mesh.content.triangles.empty()) {
    InputFiles read_before;
    Warnings given_before;
    zone.mesh.content = read_mesh(read_before, zone.mesh.path, {}, given_before).mesh.surface;
  }
  return {key.starts_with("anchor.") ? GuideKind::anchors : GuideKind::regions, key,
          bounds_of(zone).centre(),
          zone.box      ? outline_of(*zone.box)
          : zone.sphere ? outline_of(*zone.sphere)
                        : outline_of(zone.mesh.content)};
}

Vec3 point_of(const Value& list) {
  return {list.at(std::size_t{0}).number(), list.at(1).number(), list.at(2).number()};
}

/// The tables of keys know every region and point, however deep.
void add_table_guides(Guides& guides, const Keys& keys, const std::string& table, double size) {
  for (const Zone* zone : keys.zones()) guides.shapes.push_back(zone_guide(table, *zone));
  const Value values = resolved_values(keys);
  for (const KeyFacts& key : keys.all()) {
    const Value* value = values.find(key.name);
    if (value == nullptr || keys.unmet(key.conditions) != nullptr) continue;
    const std::string path = joined_key(table, key.name);
    const MarkedAs marked = marked_as(key, path);
    if (marked == MarkedAs::point && key.lengths.size() == 1) {
      const Value* radius = values.find("radius");
      guides.shapes.push_back(point_guide(GuideKind::regions, table, point_of(*value),
                                          radius ? std::optional(radius->number()) : std::nullopt,
                                          size));
    } else if (marked == MarkedAs::point && !key.is_range) {
      Polyline line;
      for (const Value& point : value->items()) line.push_back(point_of(point));
      guides.shapes.push_back({GuideKind::regions, table, line.front(), {line}});
    } else if (key.type == KeyFacts::Type::table && marked != MarkedAs::sphere) {
      for (std::size_t i = 0; i < key.count(); ++i) {
        Keys inner;
        key.describe(i, inner);
        add_table_guides(guides, inner,
                         key.lengths.empty() ? path : joined_key(path, std::to_string(i)), size);
      }
    }
  }
}

Guide force_guide(std::size_t index, const ForceOptions& given, const ModelFacts& model,
                  const Vec3& gravity) {
  const Vec3 up = normalized(-gravity);
  const ForceOptions force = scaled_to_model(given, model, up, length(gravity));
  const Vec3 at = force.at.value_or(model.centre);
  const double size = model.bounds.size();
  Guide guide =
      point_guide(GuideKind::forces, fmt::format("force.{}", index), at, force.radius, size);
  if (force.type == ForceType::wind || force.type == ForceType::vortex) {
    const Vec3 axis = force.axis.value_or(force.type == ForceType::wind ? Vec3{1, 0, 0} : up);
    add_lines(guide, arrow_outline(at, at + normalized(axis) * (arrow_share * size)));
  }
  return guide;
}

/// The ball where it starts, and its free flight for as long as that nears the model.
Guide aim_guide(std::size_t index, const ProjectileOptions& ball, const ModelFacts& model,
                const Vec3& gravity) {
  constexpr int most_steps = 400;
  constexpr int steps_across = 24;
  Guide guide{GuideKind::aims, fmt::format("projectile.{}", index), ball.at,
              outline_of(Sphere{ball.at, ball.radius})};
  const double reach = distance(ball.at, model.centre) + model.bounds.size() / 2;
  const double speed = std::max(length(ball.velocity), std::sqrt(length(gravity) * reach));
  if (speed == 0) return guide;
  Polyline flight{ball.at};
  for (int step = 1; step <= most_steps; ++step) {
    const double t = step * reach / (speed * steps_across);
    flight.push_back(ball.at + ball.velocity * t + gravity * (t * t / 2));
    const bool falls = dot(ball.velocity + gravity * t, gravity) >= 0;
    const bool is_below =
        dot(flight.back() - model.centre, normalized(gravity, {})) > model.bounds.size() / 2;
    if (falls && (is_below || distance(flight.back(), ball.at) > reach)) break;
  }
  add_lines(guide, arrow_outline(flight[flight.size() - std::min<std::size_t>(flight.size(), 6)],
                                 flight.back()));
  guide.lines.push_back(std::move(flight));
  return guide;
}

void add_motion_guides(Guides& guides, const SimulationOptions& options, const ModelFacts& model,
                       const Motion& motion) {
  for (std::size_t i = 0; i < options.forces.size(); ++i) {
    guides.shapes.push_back(force_guide(i, options.forces[i], model, options.gravity));
  }
  for (std::size_t i = 0; i < options.projectiles.size(); ++i) {
    guides.shapes.push_back(aim_guide(i, options.projectiles[i], model, options.gravity));
  }
  for (std::size_t i = 0; i < std::min(options.colliders.size(), motion.colliders.size()); ++i) {
    const Zone& zone = options.colliders[i].zone;
    if (zone.mesh.content.triangles.empty()) continue;
    guides.shapes.push_back({GuideKind::colliders, fmt::format("collider.{}", i),
                             bounds_of(zone).centre(), outline_of(zone.mesh.content),
                             motion.colliders[i].path});
  }
}

void add_bond_guides(Guides& guides, const BondOptions& options, const Fracture& fracture,
                     const Motion* motion) {
  for (std::size_t i = 0; i < fracture.bonds.size(); ++i) {
    const Bond& bond = fracture.bonds[i];
    const double weaker = std::min(fracture.substance_of(bond.shards[0]).strength,
                                   fracture.substance_of(bond.shards[1]).strength);
    const double stress = (bond.strength > 0 ? bond.strength : weaker) * options.strength *
                          std::pow(options.level_factor, bond.level);
    BondGuide& guide = guides.bonds.emplace_back(BondGuide{bond.shards, stress * bond.area});
    if (motion == nullptr || i >= motion->tracks.break_frames.size()) continue;
    const int frame = motion->tracks.break_frames[i];
    if (frame < motion->tracks.frame_count) guide.break_frame = frame;
  }
}

}  // namespace

Guides make_guides(Recipe recipe, const SimulationOptions& options, const Fracture& fracture,
                   const Motion* motion) {
  const ModelFacts model = model_facts(fracture);
  recipe.simulation.forces.clear();  // These have guides of their own.
  recipe.simulation.projectiles.clear();
  recipe.simulation.colliders.clear();
  if (motion == nullptr) recipe.simulation = {};

  Guides guides;
  add_table_guides(guides, keys_of(recipe), "", model.bounds.size());
  if (motion != nullptr) add_motion_guides(guides, options, model, *motion);
  add_bond_guides(guides, options.bonds, fracture, motion);
  return guides;
}

}  // namespace shatter
