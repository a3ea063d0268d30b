#include "structure/section.h"

#include <algorithm>

namespace shatter {
namespace {

// What a brittle solid bears, over its strength in tension.
constexpr double crushing_ratio = 10;
constexpr double shearing_ratio = 1.5;
constexpr double inner_friction = 0.6;  ///< Pressure adds this share of itself to that in shear.

constexpr double ductile_shearing_ratio = 0.58;  ///< Von Mises's.

/// A rectangle yields right through at this many times the moment at which its edge does.
constexpr double plastic_ratio = 1.5;

/// As `thinnest_member` of a framework.
constexpr double thinnest_section = 1e-4;

/// A seam that wraps around, as around a bar, has little area across any one normal. It counts as
/// having at least this share of all its area.
constexpr double least_facing = 0.5;

/// A bond, seen along the section's normal.
struct Shadow {
  double area = 0;
  Vec2 centre;
  double uu = 0, uv = 0, vv = 0;  ///< Its spread, for each unit of area.

  [[nodiscard]] double variance(Vec2 along) const {
    return uu * along.x * along.x + 2 * uv * along.x * along.y + vv * along.y * along.y;
  }
};

}  // namespace

void weigh_section(const Framework& framework, Section& section) {
  const BondGraph& graph = framework.graph();
  const Vec3& normal = section.normal;
  const auto [u, v] = tangents_of(normal);
  const Vec3 origin = framework.members()[section.members.front().member].centre;

  double surface = 0, facing = 0, seen = 0;
  for (const Section::Side& side : section.members) {
    const Framework::Member& member = framework.members()[side.member];
    facing += dot(member.facing, normal) * side.sign;
    surface += member.area;
    for (const Index index : member.bonds) {
      const Bond& bond = graph.fracture().bonds[index];
      seen += bond.area * std::max(std::abs(dot(bond.normal, normal)), thinnest_section);
    }
  }
  // Where a jagged crack doubles back, that bond's shadow is taken from those that it lies over.
  const bool is_flat = facing > least_facing * seen;
  const double area = is_flat ? facing : least_facing * surface;

  std::vector<Shadow> shadows;
  Shadow whole;
  Vec3 force, moment, middle;
  double bearing = 0;
  bool is_ductile = true;
  for (const Section::Side& side : section.members) {
    const Framework::Member& member = framework.members()[side.member];
    force += member.force * side.sign;
    moment += (member.moment + cross(member.centre - origin, member.force)) * side.sign;
    for (const Index index : member.bonds) {
      const Bond& bond = graph.fracture().bonds[index];
      const Mat3 spread = spread_of(bond) * (1 / bond.area);
      const Vec3 arm = bond.centre - origin;
      const bool leads = framework.node_of(bond.shards[0]) == member.nodes[0];
      const double slant = dot(bond.normal, normal) * (leads ? side.sign : -side.sign);
      const double shade =
          bond.area * (is_flat ? slant : std::max(std::abs(slant), thinnest_section));
      shadows.push_back({shade,
                         {dot(arm, u), dot(arm, v)},
                         dot(u, spread * u),
                         dot(u, spread * v),
                         dot(v, spread * v)});
      whole.area += shade;
      middle += arm * shade;
      bearing += bond.area * graph.links()[index].stress;
      is_ductile = is_ductile && graph.links()[index].ductility > 0;
    }
  }
  middle = middle / whole.area;
  moment -= cross(middle, force);
  whole.centre = {dot(middle, u), dot(middle, v)};
  for (Shadow& shadow : shadows) {
    const Vec2 arm = shadow.centre = shadow.centre - whole.centre;
    const double share = shadow.area / whole.area;
    whole.uu += share * (shadow.uu + arm.x * arm.x);
    whole.uv += share * (shadow.uv + arm.x * arm.y);
    whole.vv += share * (shadow.vv + arm.y * arm.y);
  }
  whole.uu += thinnest_section * area;
  whole.vv += thinnest_section * area;

  // Tension is `pull + dot(slope, r)` at r from the middle.
  const double pull = -dot(force, normal) / area;
  const Vec2 bend{dot(moment, v) / area, -dot(moment, u) / area};
  const double spread = whole.uu * whole.vv - whole.uv * whole.uv;
  const Vec2 slope =
      Vec2{whole.vv * bend.x - whole.uv * bend.y, whole.uu * bend.y - whole.uv * bend.x} / spread;
  double stretched = 0, squeezed = 0;
  for (const Shadow& shadow : shadows) {
    const double rim = std::sqrt(3 * std::max(shadow.variance(slope), 0.0));
    stretched = std::max(stretched, dot(slope, shadow.centre) + rim);
    squeezed = std::max(squeezed, rim - dot(slope, shadow.centre));
  }

  // That takes each bond for a rectangle, and the worst of many overshoots the true edge. The
  // rectangle of the whole section errs the other way.
  const double even = std::sqrt(3 * std::max(whole.variance(slope), 0.0));
  stretched = (stretched + std::min(stretched, even)) / 2;
  squeezed = (squeezed + std::min(squeezed, even)) / 2;

  const double mean = (whole.uu + whole.vv) / 2;
  const double thickness = std::sqrt(12 * (mean - std::sqrt(std::max(mean * mean - spread, 0.0))));
  // Twisting a rectangle gives it 3 to 5 times the moment over its area and thickness.
  const double shear =
      (length(cross(force, normal)) + 4 * std::abs(dot(moment, normal)) / thickness) / area;
  const double strength = bearing / surface;
  if (is_ductile) {
    const double bending = std::max(stretched, squeezed) / (plastic_ratio * strength);
    const double pulling = std::abs(pull) / strength;
    // The load at which bending / load + (pulling / load)^2 is 1.
    section.load = std::max(bending / 2 + std::sqrt(bending * bending / 4 + pulling * pulling),
                            shear / (ductile_shearing_ratio * plastic_ratio * strength));
    return;
  }
  const double tearing =
      std::max(pull + stretched, (shear + inner_friction * std::min(pull, 0.0)) / shearing_ratio);
  const double crushing = (squeezed - pull) / crushing_ratio;
  section.load = std::max(tearing, crushing) / strength;
  section.crushes = crushing > tearing;
}

}  // namespace shatter
