#include "physics/collision/collision_shape.h"

#include <algorithm>

#include "cut/plane/clip.h"
#include "geometry/convex_hull.h"

namespace shatter {
namespace {

// Tolerances are shares of the shard's size. An outline meets the ground, where any dip shows, and
// costs little; a hull's vertices are searched for every pair in every step.
constexpr double outline_tolerance = 0.001;
constexpr double outline_vertices = 64;        ///< Of a typical shard. A larger one gets more,
constexpr double most_outline_vertices = 512;  ///< up to this.
constexpr double hull_tolerance = 0.003;
constexpr Index hull_vertices = 40;

/// The empty space that a hull may take in, as a share of a cube of the shard's size. Less would
/// split shards whose hollows nobody sees.
constexpr double excess_share = 0.03;

/// The same for a fine shape, as a share of the shard's own volume.
constexpr double fine_excess_share = 0.01;

/// Every hull makes pairs, so a typical shard gets few. A larger one gets more, by its area.
constexpr double hulls_per_shard = 6;
constexpr double most_hulls = 96;

// Coarse hulls are enough to compare splitting planes.
constexpr double trial_tolerance = 0.01;
constexpr Index trial_vertices = 24;

/// A later plane must be clearly better to win, since the earlier ones give chunkier parts.
constexpr double clearly_less = 0.97;

/// A model in fewer shards is treated as finely as one in this many, whose shards are about
/// `coarsest_share` of its size.
constexpr std::size_t fewest_shards = 64;
constexpr double coarsest_share = 0.4;

/// A part of a shard, and how badly one hull fits it.
struct ShapePart {
  Surface surface;
  Surface hull;
  double excess = 0;  ///< m^3 in the hull that are not in the part.
};

double middle_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

/// Appends the corners of what lies below `plane` of a triangle that does not lie in it.
void add_corners_below(const std::array<Vec3, 3>& corners, const Plane& plane, double epsilon,
                       std::vector<Vec3>& points) {
  std::array<double, 3> heights{};
  for (std::size_t k = 0; k < 3; ++k) heights[k] = plane.height_of(corners[k]);
  if (std::ranges::min(heights) >= -epsilon) return;
  for (std::size_t k = 0; k < 3; ++k) {
    const std::size_t next = (k + 1) % 3;
    if (heights[k] <= epsilon) points.push_back(corners[k]);
    if ((heights[k] > epsilon) != (heights[next] > epsilon)) {
      const double share = std::clamp(heights[k] / (heights[k] - heights[next]), 0.0, 1.0);
      points.push_back(lerp(corners[k], corners[next], share));
    }
  }
}

/// The loose triangles of an open surface that lie below `plane`.
Surface clip_shell(const Surface& shell, const Plane& plane) {
  Surface below;
  for (std::size_t t = 0; t < shell.triangles.size(); ++t) {
    const Index first = count_of(below.positions);
    add_corners_below(shell.corners(t), plane, 0, below.positions);
    for (Index k = first + 2; k < below.positions.size(); ++k) {
      below.triangles.push_back({first, k - 1, k});
    }
  }
  return below;
}

/// A few triangles spread evenly by area, which stand for the surface while planes are tried.
std::vector<Index> spread_triangles(const Surface& surface) {
  constexpr std::size_t wanted = 48;
  const double stride = surface.triangles.size() <= wanted ? 0 : area_of(surface) / wanted;
  std::vector<Index> chosen;
  double owed = stride / 2;
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    const double area = length(surface.area_vector(t));
    owed += area;
    if (area == 0 || owed < stride) continue;
    chosen.push_back(t);
    owed = stride > 0 ? std::fmod(owed, stride) : 0;
  }
  return chosen;
}

/// Where a surface is farthest from its hull, looking along its normal.
struct Hollow {
  Vec3 at;
  Vec3 normal{0, 1, 0};
  double depth = -1;
};

Hollow deepest_hollow(const ShapePart& part, std::span<const Index> triangles, bool two_sided) {
  std::vector<Plane> walls;
  for (std::size_t t = 0; t < part.hull.triangles.size(); ++t) {
    walls.push_back(plane_through(part.hull.corners(t)[0], normalized(part.hull.area_vector(t))));
  }
  Hollow deepest;
  const auto look = [&](const Vec3& at, const Vec3& normal) {
    double depth = infinity;
    for (const Plane& wall : walls) {
      const double rate = dot(wall.normal, normal);
      if (rate > 1e-6) depth = std::min(depth, -wall.height_of(at) / rate);
    }
    if (depth > deepest.depth && depth < infinity) deepest = {at, normal, depth};
  };
  for (const Index t : triangles) {
    const auto [a, b, c] = part.surface.corners(t);
    const Vec3 normal = normalized(part.surface.area_vector(t));
    look((a + b + c) / 3, normal);
    if (two_sided) look((a + b + c) / 3, -normal);
  }
  return deepest;
}

/// Of a few planes through the deepest hollow, the one that leaves the smallest hulls.
Plane splitting_plane(const ShapePart& part, bool shell) {
  const std::vector<Index> triangles = spread_triangles(part.surface);
  const Hollow hollow = deepest_hollow(part, triangles, shell);
  const Box box = bounds_of(part.hull.positions);
  const double epsilon = 1e-6 * box.size();

  Vec3 longest;
  for (const Vec3& point : part.hull.positions) {
    const Vec3 offset = point - box.centre();
    const Vec3 sideways = offset - hollow.normal * dot(offset, hollow.normal);
    if (length_squared(sideways) > length_squared(longest)) longest = sideways;
  }
  longest = normalized(longest, tangents_of(hollow.normal).u);
  Vec3 axis;
  axis[max_axis(box.extent())] = 1;

  const std::array candidates{plane_through(hollow.at + hollow.normal * (hollow.depth / 2), axis),
                              plane_through(hollow.at, longest),
                              plane_through(hollow.at, hollow.normal),
                              plane_through(hollow.at, cross(longest, hollow.normal))};
  Plane best = plane_through(box.centre(), axis);
  double least = infinity;
  std::vector<Vec3> points;
  for (const Plane& candidate : candidates) {
    double total = 0;
    for (const Plane& side : {candidate, candidate.flipped()}) {
      points.clear();
      for (const Index t : triangles) {
        add_corners_below(part.surface.corners(t), side, epsilon, points);
      }
      if (points.empty()) total = infinity;
      for (const Vec3& point : part.hull.positions) {
        if (side.height_of(point) < -epsilon) points.push_back(point);
      }
      total += volume_of(convex_hull(points, trial_tolerance, trial_vertices));
    }
    if (total < clearly_less * least) {
      least = total;
      best = candidate;
    }
  }
  return best;
}

ShapePart fitted_part(Surface surface, double shell_thickness) {
  ShapePart part{std::move(surface)};
  part.hull = convex_hull(part.surface.positions, hull_tolerance, hull_vertices);
  part.excess = volume_of(part.hull) - (shell_thickness > 0 ? 0 : volume_of(part.surface));
  return part;
}

/// Splits the worst part again and again, until all fit or there are `most` of them.
std::vector<Surface> decompose(ShapePart whole, double allowed_excess, std::size_t most,
                               double shell_thickness) {
  const bool shell = shell_thickness > 0;
  std::vector<ShapePart> parts;
  parts.push_back(std::move(whole));
  for (std::size_t tries = 0; parts.size() < most && tries < 2 * most; ++tries) {
    ShapePart& worst = *std::ranges::max_element(parts, {}, &ShapePart::excess);
    if (worst.excess <= allowed_excess) break;
    const Plane plane = splitting_plane(worst, shell);
    const auto side = [&](const Plane& wall) {
      return shell ? clip_shell(worst.surface, wall) : clip(worst.surface, wall);
    };
    Surface below = side(plane);
    Surface above = side(plane.flipped());
    if (below.triangles.empty() || above.triangles.empty()) {
      worst.excess = 0;
      continue;
    }
    worst = fitted_part(std::move(below), shell_thickness);
    parts.push_back(fitted_part(std::move(above), shell_thickness));
  }
  std::vector<Surface> hulls;
  hulls.reserve(parts.size());
  for (ShapePart& part : parts) hulls.push_back(std::move(part.hull));
  return hulls;
}

}  // namespace

TypicalShard typical_shard(std::span<const Shard> shards) {
  std::vector<double> sizes, volumes;
  Box model;
  double total = 0;
  for (const Shard& shard : shards) {
    const Box box = bounds_of(shard.piece.surface.positions);
    model.add(box);
    total += shard.mass.volume;
    sizes.push_back(box.size());
    volumes.push_back(shard.mass.volume);
  }
  // The floors keep a cloud of crumbs from setting the pace for everything else.
  const auto count = static_cast<double>(std::max<std::size_t>(shards.size(), fewest_shards));
  const double mean = total / count;
  return {std::min(std::max(middle_of(sizes), std::cbrt(mean) / 2), model.size() * coarsest_share),
          std::clamp(middle_of(volumes), mean / 8, mean * 2)};
}

CollisionShape collision_shape(const Shard& shard, const TypicalShard& typical,
                               double shell_thickness, std::size_t fine_hulls) {
  const Surface& solid = shard.collision_surface();
  const double size = bounds_of(solid.positions).size();
  const double largeness = std::max(1.0, size / typical.size);

  Surface outer = convex_hull(
      shard.piece.surface.positions, outline_tolerance / largeness,
      static_cast<Index>(std::min(outline_vertices * largeness, most_outline_vertices)));
  CollisionShape shape{{}, outer.positions};
  const bool drawn_as_it_collides = &solid == &shard.piece.surface;
  if (!drawn_as_it_collides) outer = convex_hull(solid.positions, hull_tolerance, hull_vertices);

  const bool shell = shell_thickness > 0;
  const double filled = shell ? 0 : drawn_as_it_collides ? shard.mass.volume : volume_of(solid);
  const double excess = volume_of(outer) - filled;
  const double side = std::min(size, typical.size);
  double allowed = std::min(excess_share * side * side * side, shell ? infinity : typical.volume);
  if (fine_hulls > 0 && !shell) allowed = std::min(allowed, fine_excess_share * filled);
  if (outer.positions.size() > hull_vertices) {
    outer = convex_hull(outer.positions, hull_tolerance, hull_vertices);
  }
  if (excess <= allowed) {
    shape.hulls.push_back(std::move(outer));
  } else {
    const auto most =
        static_cast<std::size_t>(std::min(hulls_per_shard * largeness * largeness, most_hulls));
    shape.hulls = decompose({solid, std::move(outer), excess}, allowed, std::max(most, fine_hulls),
                            shell_thickness);
  }
  return shape;
}

}  // namespace shatter
