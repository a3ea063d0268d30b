#include "pattern/cells/solid_sampler.h"

#include <algorithm>
#include <atomic>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "geometry/measure.h"
#include "geometry/search/point_bins.h"
#include "sampling/surface_sampler.h"

namespace shatter {
namespace {

// Twice the area that the edge spans with the origin, seen along z. The second member settles a
// zero as if the origin were moved a little, so that just one of two triangles claims their edge.
std::pair<double, bool> edge_side(const Vec3& a, const Vec3& b) {
  const double area = a.x * b.y - a.y * b.x;
  return {area, area != 0 ? area > 0 : a.y != b.y ? a.y > b.y : b.x > a.x};
}

// 1 where a ray from the origin along z leaves through the triangle, and -1 where it enters.
int crossing_above(const Vec3& a, const Vec3& b, const Vec3& c) {
  const auto [ab, leaves] = edge_side(a, b);
  const auto [bc, second] = edge_side(b, c);
  const auto [ca, third] = edge_side(c, a);
  if (second != leaves || third != leaves) return 0;
  const double height = bc * a.z + ca * b.z + ab * c.z;
  return leaves ? int{height > 0} : -int{height < 0};
}

// The triangles that reach into `box`, halved until they are not much larger than it.
Surface surface_near(const Surface& surface, const Box& box) {
  Surface near;
  std::vector<std::array<Vec3, 3>> pending;
  const double longest = std::max(2 * box.size(), bounds_of(surface.positions).size() / 4096);
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    pending.push_back(surface.corners(t));
    while (!pending.empty()) {
      std::array<Vec3, 3> corners = pending.back();
      pending.pop_back();
      if (!bounds_of(corners).overlaps(box)) continue;
      const auto& [a, b, c] = corners;
      const Vec3 sides{distance(a, b), distance(b, c), distance(c, a)};
      if (sides[max_axis(sides)] > longest) {
        std::rotate(corners.begin(), corners.begin() + max_axis(sides), corners.end());
        pending.push_back({a, (a + b) / 2, c});
        pending.push_back({(a + b) / 2, b, c});
        continue;
      }
      const Index first = count_of(near.positions);
      near.positions.insert(near.positions.end(), corners.begin(), corners.end());
      near.triangles.push_back({first, first + 1, first + 2});
    }
  }
  return near;
}

/// As panes, walls and planks do. Any point in the bounds is then inside.
bool fills_its_bounds(const Surface& closed, const Box& bounds) {
  const Vec3 extent = bounds.extent();
  const double room = extent.x * extent.y * extent.z;
  return room > 0 && std::abs(volume_of(closed) - room) < 1e-9 * room;
}

std::size_t most_tries(std::size_t count) {
  return std::min<std::size_t>(100 * count + 20'000, 10 * count + 1'000'000);
}

}  // namespace

std::vector<Vec3> points_inside(const Surface& closed, std::span<const Vec3> points) {
  const Box reach = bounds_of(points);
  PointBins columns;
  columns.fill(count_of(points), [&](Index i) { return Vec2{points[i].x, points[i].y}; });
  std::vector<std::atomic<int>> windings(points.size());
  const std::size_t block = closed.triangles.size() / 16 + 1;
  parallel_blocks(closed.triangles.size(), block, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const std::array<Vec3, 3> corners = closed.corners(t);
      Box below = bounds_of(corners);
      below.min.z = -infinity;
      if (!below.overlaps(reach)) continue;
      columns.any_between({below.min.x, below.min.y}, {below.max.x, below.max.y}, [&](Index i) {
        const Vec3& from = points[i];
        const int crossing =
            crossing_above(corners[0] - from, corners[1] - from, corners[2] - from);
        if (crossing != 0) windings[i].fetch_add(crossing, std::memory_order_relaxed);
        return false;
      });
    }
  });
  std::vector<Vec3> inside;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (windings[i] > 0) inside.push_back(points[i]);
  }
  return inside;
}

SolidSampler::SolidSampler(const Surface& surface, bool shell)
    : surface_(&surface), shell_(shell), bounds_(bounds_of(surface.positions)) {}

std::vector<Vec3> SolidSampler::in_volume(std::size_t count, const Window& window, Random random) {
  if (shell_) return on_surface(count, window, random);
  const Box box = intersection(window.box, bounds_);
  std::vector<Vec3> points, candidates;
  if (box.empty()) return points;
  const bool is_full = fills_its_bounds(*surface_, bounds_);
  for (std::size_t tries = 0; points.size() < count && tries < most_tries(count);) {
    // Enough to finish at the rate seen so far.
    const std::size_t missing = count - points.size();
    const std::size_t batch = std::min(missing * (tries + 1) * 5 / 4 / (points.size() + 1) + 64,
                                       most_tries(count) - tries);
    candidates.clear();
    for (std::size_t i = 0; i < batch; ++i) {
      const Vec3 point = random.in_box(box);
      if (window.contains(point)) candidates.push_back(point);
    }
    tries += batch;
    if (!is_full) candidates = points_inside(*surface_, candidates);
    points.insert(points.end(), candidates.begin(), candidates.end());
  }
  if (points.size() < count) {
    for (const Vec3& point : along_chords(count - points.size(), window, random)) {
      points.push_back(point);
    }
  }
  points.resize(std::min(points.size(), count));
  return points;
}

std::vector<Vec3> SolidSampler::on_surface(std::size_t count, const Window& window,
                                           Random random) const {
  // Rounding may put a point of a flat side just outside a box that ends there.
  const Window wider{window.box.padded(1e-9 * bounds_.size()), window.accept};
  const Surface near = surface_near(*surface_, wider.box);
  const SurfaceSampler sampler(near);
  std::vector<Vec3> points;
  for (std::size_t i = 0; points.size() < count && i < most_tries(count) && sampler.total() > 0;
       ++i) {
    throw_if_cancelled();
    const Vec3 point = position_of(near, sampler.draw(random));
    if (wider.contains(point)) points.push_back(point);
  }
  return points;
}

// Chords that enter the surface evenly, at cosine-weighted angles, sweep the volume evenly. So a
// point on each, chosen in proportion to the chord's length, is uniform in the solid.
std::vector<Vec3> SolidSampler::along_chords(std::size_t count, const Window& window,
                                             Random random) {
  const Surface near = surface_near(*surface_, window.box);
  const SurfaceSampler sampler(near);
  if (!(sampler.total() > 0)) return {};
  if (!index_) index_.emplace(*surface_);

  // The smallest keys are a weighted choice without repeats (Efraimidis and Spirakis).
  std::vector<std::pair<double, Vec3>> pool;
  for (std::size_t i = 0; pool.size() < 8 * count && i < most_tries(count); ++i) {
    throw_if_cancelled();
    const SurfaceSample sample = sampler.draw(random);
    const Vec3 inward = -normalized(near.area_vector(sample.triangle));
    const Vec3 direction = normalized(inward + random.direction(), inward);
    const Vec3 start = position_of(near, sample) + inward * (1e-8 * bounds_.size());
    const auto exit = index_->first_hit(start, direction);
    if (!exit || dot(surface_->area_vector(exit->triangle), direction) <= 0) continue;
    const Vec3 point = start + direction * (exit->distance * random.uniform());
    if (!window.contains(point)) continue;
    pool.emplace_back(-std::log1p(-random.uniform()) / exit->distance, point);
  }
  std::ranges::stable_sort(pool, {}, &std::pair<double, Vec3>::first);
  std::vector<Vec3> points(std::min(count, pool.size()));
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = pool[i].second;
  return points;
}

}  // namespace shatter
