// Rays from inside the solid find which way a limb runs, and then measure its sections along that.

#include "pattern/natural/necks.h"

#include <algorithm>
#include <optional>

#include "base/parallel.h"
#include "geometry/directions.h"
#include "geometry/rotation.h"
#include "geometry/search/surface_index.h"
#include "geometry/shapes.h"

namespace shatter {
namespace {

constexpr double least_swelling = 1.35;

/// A section that is longer than this for its width is of a wall, not a limb.
constexpr double longest_section = 4;

struct LimbSection {
  Vec3 centre;
  double area = 0, nearest = infinity, farthest = 0;
};

class LimbProbe {
 public:
  explicit LimbProbe(const Surface& closed) : index_(closed) {}

  /// The ball on the chord that runs straight in from a triangle.
  [[nodiscard]] std::optional<Sphere> ball_behind(Index triangle) const {
    const Surface& surface = index_.surface();
    const auto [a, b, c] = surface.corners(triangle);
    const Vec3 inward = -normalized(surface.area_vector(triangle), {});
    const Vec3 start = (a + b + c) / 3 + inward * (1e-4 * distance(a, b));
    const auto exit = exit_along(start, inward);
    if (!exit) return std::nullopt;
    return Sphere{(start + exit->position) / 2, exit->distance / 2};
  }

  [[nodiscard]] std::optional<Neck> neck_near(const Vec3& middle) const {
    const std::optional<Vec3> axis = axis_at(middle);
    const auto section = axis ? section_at(middle, *axis) : std::nullopt;
    if (!section || section->farthest > longest_section * section->nearest) return std::nullopt;
    return narrowest_along(*section, *axis);
  }

 private:
  /// Nothing if `from` is outside.
  [[nodiscard]] std::optional<SurfacePoint> exit_along(const Vec3& from, const Vec3& way) const {
    const auto hit = index_.first_hit(from, way);
    return hit && dot(index_.surface().area_vector(hit->triangle), way) > 0 ? hit : std::nullopt;
  }

  /// The direction that the nearby surface least faces.
  [[nodiscard]] std::optional<Vec3> axis_at(const Vec3& point) const {
    constexpr int rays = 11;
    Mat3 facing;
    for (int i = 0; i < rays; ++i) {
      const auto exit = exit_along(point, spiral_direction(i, rays));
      if (!exit || exit->distance == 0) return std::nullopt;
      const Vec3 normal = normalized(index_.surface().area_vector(exit->triangle)) / exit->distance;
      facing = facing + outer_product(normal, normal);
    }
    Mat3 power = diagonal_matrix({1, 1, 1}) - facing * (1 / trace(facing));
    for (int i = 0; i < 8; ++i) power = power * power * (1 / (trace(power) * trace(power)));
    const auto& [x, y, z] = power.rows;
    return normalized(power.rows[max_axis({x.x, y.y, z.z})]);
  }

  [[nodiscard]] std::optional<LimbSection> section_at(const Vec3& point, const Vec3& axis) const {
    constexpr int rays = 6;
    const auto [u, v] = tangents_of(axis);
    LimbSection section;
    for (int i = 0; i < rays; ++i) {
      const double angle = 2 * pi * (i + 0.37) / rays;
      const auto exit = exit_along(point, u * std::cos(angle) + v * std::sin(angle));
      if (!exit) return std::nullopt;
      section.centre += exit->position / rays;
      section.area += pi * exit->distance * exit->distance / rays;
      section.nearest = std::min(section.nearest, exit->distance);
      section.farthest = std::max(section.farthest, exit->distance);
    }
    return section;
  }

  [[nodiscard]] std::optional<Neck> narrowest_along(const LimbSection& start,
                                                    const Vec3& axis) const {
    constexpr int steps = 5;
    const double step = 0.9 * std::sqrt(start.area / pi);
    LimbSection narrowest = start;
    double swelling = infinity;
    for (const double way : {-step, step}) {
      Vec3 point = start.centre;
      double widest = start.area;
      for (int i = 0; i < steps && widest < 3 * start.area; ++i) {
        const auto section = section_at(point + axis * way, axis);
        if (!section) break;
        point = section->centre;
        if (section->area < narrowest.area && widest < 1.1 * start.area) narrowest = *section;
        widest = std::max(widest, section->area);
      }
      if (widest < least_swelling * narrowest.area) return std::nullopt;
      swelling = std::min(swelling, widest);
    }
    return Neck{narrowest.centre, axis, narrowest.farthest, swelling / narrowest.area};
  }

  SurfaceIndex index_;
};

/// Up to `most` balls inside the solid that do not meet, the smallest first. Taking triangles by
/// number, not by area, favours the small and detailed places.
std::vector<Sphere> thin_places(const LimbProbe& probe, std::size_t triangles, std::size_t most) {
  const std::size_t tries = std::min(triangles, 4 * most);
  std::vector<Sphere> balls, places;
  for (std::size_t i = 0; i < tries; ++i) {
    if (const auto ball = probe.ball_behind(static_cast<Index>(i * triangles / tries))) {
      balls.push_back(*ball);
    }
  }
  std::ranges::stable_sort(balls, {}, &Sphere::radius);
  for (const Sphere& ball : balls) {
    const auto meets = [&](const Sphere& other) {
      return distance(ball.at, other.at) < ball.radius + other.radius;
    };
    if (places.size() < most && std::ranges::none_of(places, meets)) places.push_back(ball);
  }
  return places;
}

}  // namespace

std::vector<Neck> find_necks(const Surface& closed, std::size_t most) {
  constexpr std::size_t fewest_triangles = 20;  // Of two blocks and a waist.
  const std::size_t count = closed.triangles.size();
  if (count < fewest_triangles || most == 0) return {};

  const LimbProbe probe(closed);
  const std::vector<Sphere> starts = thin_places(probe, count, 4 * most + 24);
  std::vector<std::optional<Neck>> found(starts.size());
  parallel_blocks(found.size(), 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) found[i] = probe.neck_near(starts[i].at);
  });
  std::vector<Neck> candidates;
  for (const std::optional<Neck>& neck : found) {
    if (neck) candidates.push_back(*neck);
  }
  std::ranges::stable_sort(candidates, std::greater(), &Neck::swelling);
  std::vector<Neck> necks;
  for (const Neck& neck : candidates) {
    const auto is_same = [&](const Neck& known) {
      return distance(known.at, neck.at) < 1.5 * (known.radius + neck.radius);
    };
    if (necks.size() < most && std::ranges::none_of(necks, is_same)) necks.push_back(neck);
  }
  return necks;
}

}  // namespace shatter
