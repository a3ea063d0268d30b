#include "pipeline/craters.h"

#include <algorithm>

#include "fracture/fracture.h"
#include "geometry/search/surface_index.h"
#include "pipeline/plan_cut.h"

namespace shatter {
namespace {

constexpr double bullet_speed = 100;  ///< m/s. Slower things break bonds well enough.

/// A crater takes this many times its volume times the strength, in energy. That gives a rifle
/// bullet a crater about a hand wide in concrete.
constexpr double crushing_work = 6;

/// Of the bowl's radius: how deep it is. It then holds 0.78 of the cube of that.
constexpr double depth_share = 0.55;

constexpr int chips_per_crater = 40;

/// Whether blows cut a part, and so make their own craters.
bool is_cut_by_blows(const CutContext& context, Index part) {
  return part < context.dynamic_parts.size() && context.dynamic_parts[part];
}

std::optional<Index> part_at(const Fracture& fracture, Index triangle) {
  for (const Shard& shard : fracture.shards) {
    if (std::ranges::count(shard.piece.origins, Origin::from_source(triangle)) > 0)
      return shard.part;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Crater> find_craters(const Fracture& fracture, const CutContext& context) {
  const auto is_fast = [](const ProjectileOptions& ball) {
    // Variants share one mesh, so a crater cannot follow an aim that varies.
    const bool varies = !ball.ranges.is_null() && (ball.ranges.find("at") != nullptr ||
                                                   ball.ranges.find("velocity") != nullptr);
    return length(ball.velocity) > bullet_speed && !varies;
  };
  if (fracture.solid->shell_thickness > 0 || std::ranges::none_of(context.projectiles, is_fast))
    return {};
  const Surface& surface = fracture.solid->mesh.surface;
  const SurfaceIndex index(surface);
  const double largest = bounds_of(surface.positions).size() / 8;
  std::vector<Crater> craters;
  for (Index i = 0; i < context.projectiles.size(); ++i) {
    const ProjectileOptions& ball = context.projectiles[i];
    const double speed = length(ball.velocity);
    if (!is_fast(ball)) continue;
    auto hit = index.first_hit(ball.at, ball.velocity / speed);
    // Aim again along the chord of its fall.
    if (hit)
      hit = index.first_hit(
          ball.at, normalized(ball.velocity + context.gravity * (hit->distance / speed / 2)));
    const std::optional<Index> part = hit ? part_at(fracture, hit->triangle) : std::nullopt;
    if (!part || !can_chip(fracture.parts[*part]) || is_cut_by_blows(context, *part)) continue;
    const Vec3 normal = normalized(surface.area_vector(hit->triangle));
    const double approach = -dot(ball.velocity, normal);
    const double volume = ball.weight() * approach * approach / 2 /
                          (crushing_work * fracture.parts[*part].substance.strength);
    const double radius = std::min(largest, std::cbrt(volume / 0.78));
    if (approach <= 0 || radius < 2 * ball.radius) continue;
    craters.push_back({i,
                       hit->distance / speed,
                       hit->position,
                       normal,
                       {hit->position + normal * ((1 - depth_share) * radius), radius}});
  }
  return craters;
}

void cut_craters(Fracture& fracture, std::span<const Crater> craters, const CutContext& context) {
  constexpr std::uint64_t crater_stream = 0x637261746572;
  for (const Crater& crater : craters) {
    const Zone bowl{.sphere = crater.bowl};
    const ZoneTest test(bowl);
    std::vector<Index> struck;
    for (Index i = 0; i < fracture.shards.size(); ++i) {
      const Shard& shard = fracture.shards[i];
      if (!shard.chip && can_chip(fracture.parts[shard.part]) &&
          test.touches(shard.piece.surface)) {
        struck.push_back(i);
      }
    }
    const int each = std::max(4, chips_per_crater / std::max(1, static_cast<int>(struck.size())));
    const double largest_chip = 0.5 * std::pow(crater.bowl.radius, 3);
    const PatternOptions options{.pattern = Pattern::natural, .shards = each, .within = bowl};
    // From the last, so that a cut does not renumber those to come.
    std::ranges::reverse(struck);
    for (const Index i : struck) {
      const Shard& shard = fracture.shards[i];
      const Random random =
          Random(context.seed).fork(crater_stream).fork(crater.projectile).fork(i);
      Warnings ignored;  // Only sites from a file give any.
      const std::array cut{ShardCut{
          i, make_regions(options, {shard.piece.surface}, random, ignored), 1e-4 * largest_chip}};
      if (cut[0].regions.items.empty()) continue;
      const std::vector<Index> parents = replace_shards(fracture, cut, shard.level);
      for (Index child = i; child < parents.size() && parents[child] == i; ++child) {
        Shard& piece = fracture.shards[child];
        piece.chip = piece.mass.volume < largest_chip &&
                     distance(piece.mass.centre, crater.bowl.at) < 1.3 * crater.bowl.radius;
      }
    }
  }
}

}  // namespace shatter
