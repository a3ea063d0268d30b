#include "pipeline/snap_lines.h"

#include <algorithm>

#include "fracture/fracture.h"
#include "pattern/fit.h"
#include "pattern/layout.h"

namespace shatter {
namespace {

constexpr double widths_in_a_plank = 3;  ///< At least.
constexpr double fray_share = 0.9;       ///< Of its width: how long the splinters are.
constexpr double most_lengthwise = 0.7;  ///< The cosine of the angle at which a ball only grazes.
constexpr double longest_flight = 10;    ///< s

struct Plank {
  std::vector<Index> shards;
  Surface surface;
  double mass = 0;
  Mat3 frame;  ///< Its first row is the grain.
  Box box;     ///< In that frame.

  [[nodiscard]] double width() const { return std::max(box.extent().y, box.extent().z); }
};

/// Nothing if the object is not fibrous, is not slender, or is to stay whole.
std::optional<Plank> plank_of(const Fracture& fracture, Index object) {
  Plank plank;
  for (Index i = 0; i < fracture.shards.size(); ++i) {
    const Shard& shard = fracture.shards[i];
    const Part& part = fracture.parts[shard.part];
    if (shard.object != object || !part.is_fibrous || part.fixed || shard.chip) continue;
    plank.shards.push_back(i);
    append(plank.surface, shard.piece.surface);
    plank.mass += shard.mass.volume * part.substance.density;
  }
  if (plank.shards.size() < 2) return std::nullopt;
  const Vec3 axis = grain_axis(plank.surface);
  plank.frame = {{axis, tangents_of(axis).u, tangents_of(axis).v}};
  plank.box = bounds_in(plank.frame, plank.surface.positions);
  if (plank.box.extent().x < widths_in_a_plank * plank.width()) return std::nullopt;
  return plank;
}

/// How far along the grain a ball would touch a plank, were nothing else in its way.
std::optional<double> struck_place(const Plank& plank, const ProjectileOptions& ball,
                                   const Vec3& gravity) {
  if (ball.weight() < plank.mass) return std::nullopt;
  const Vec3 start = plank.frame * ball.at, launch = plank.frame * ball.velocity;
  const Vec3 pull = plank.frame * gravity;
  for (double time = 0; time < longest_flight;) {
    const Vec3 at = start + (launch + pull * (time / 2)) * time, velocity = launch + pull * time;
    const double gap =
        distance(at, max_each(plank.box.min, min_each(at, plank.box.max))) - ball.radius;
    if (gap <= 0) {
      const bool is_inland =
          std::min(at.x - plank.box.min.x, plank.box.max.x - at.x) > plank.width();
      const bool is_across = std::abs(velocity.x) < most_lengthwise * length(velocity);
      return is_inland && is_across ? std::optional(at.x) : std::nullopt;
    }
    // It cannot go so far in so short a time.
    const double way = gap + plank.width() / 8;
    time += way / (length(velocity) + std::sqrt(length(pull) * way));
  }
  return std::nullopt;
}

void cut_across(Fracture& fracture, const Plank& plank, double place, const Random& random) {
  const Vec3 axis = plank.frame.rows[0];
  const double fray = fray_share * plank.width();
  // With its mirror image, the plank has the place for its middle, which is where two slices meet.
  Surface doubled = plank.surface;
  for (const Vec3& point : plank.surface.positions) {
    doubled.positions.push_back(point + axis * (2 * (place - dot(point, axis))));
  }
  PatternOptions options{.pattern = Pattern::slices, .shards = 2};
  options.axis = axis;
  options.fray = fray;
  Warnings ignored;  // Only sites from a file give any.
  const Regions regions = make_regions(options, {doubled}, random, ignored);

  constexpr double least_share = 0.03;  // Of a shard: a smaller piece of it would be a crumb.
  std::vector<ShardCut> cuts;
  int level = 0;
  for (const Index i : plank.shards) {
    const Shard& shard = fracture.shards[i];
    const Box box = bounds_in(plank.frame, shard.piece.surface.positions);
    if (box.min.x > place - fray / 2 || box.max.x < place + fray / 2) continue;
    cuts.push_back({i, regions, least_share * shard.mass.volume});
    level = std::max(level, shard.level);
  }
  if (!cuts.empty()) replace_shards(fracture, cuts, level);
}

}  // namespace

void cut_snap_lines(Fracture& fracture, const CutContext& context) {
  constexpr std::uint64_t snap_stream = 0x736e6170;
  if (!context.is_bonded || context.projectiles.empty() || fracture.solid->shell_thickness > 0 ||
      std::ranges::none_of(fracture.parts, &Part::is_fibrous)) {
    return;
  }
  for (Index object = 0; object < fracture.objects.size(); ++object) {
    const std::optional<Plank> plank = plank_of(fracture, object);
    if (!plank) continue;
    for (const ProjectileOptions& ball : context.projectiles) {
      const std::optional<double> place = struck_place(*plank, ball, context.gravity);
      if (!place) continue;
      cut_across(fracture, *plank, *place, Random(context.seed).fork(snap_stream).fork(object));
      break;
    }
  }
}

}  // namespace shatter
