#include "stress/mesh/surface_nodes.h"

#include <map>
#include <unordered_map>

#include "base/cancellation.h"
#include "geometry/cell_grid.h"
#include "geometry/polygon/triangulate.h"
#include "sampling/surface_sampler.h"

namespace shatter {
namespace {

constexpr double sharp_cosine = 0.8;  // Of about 37 degrees.
constexpr double tries_per_square = 12;

/// Accepts points that keep their distance from those before them.
class SpacedPoints {
 public:
  SpacedPoints(const Box& box, double spacing)
      : grid_(fitted_grid(box.padded(2 * spacing), 1.2 * spacing)), spacing_(spacing) {}

  /// `gap` is in spacings, and at most 1. Points on the two sides of a thin wall may come closer.
  void offer(const Vec3& point, const Vec3& normal, double gap) {
    const CellGrid::Place cell = grid_.cell_at(point);
    for (int near = 0; near < 27; ++near) {
      const auto found = cells_.find(grid_.index(
          {cell[0] + near % 3 - 1, cell[1] + near / 3 % 3 - 1, cell[2] + near / 9 - 1}));
      if (found == cells_.end()) continue;
      for (const Index other : found->second) {
        const double least = (dot(normal, normals_[other]) < -0.5 ? 0.3 : gap) * spacing_;
        if (length_squared(points_[other] - point) < least * least) return;
      }
    }
    cells_[grid_.index(cell)].push_back(count_of(points_));
    points_.push_back(point);
    normals_.push_back(normal);
  }

  [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }

 private:
  CellGrid grid_;
  double spacing_;
  std::unordered_map<Index, std::vector<Index>> cells_;
  std::vector<Vec3> points_, normals_;
};

std::vector<Edge> sharp_edges(const Surface& surface) {
  std::vector<Edge> edges;
  std::unordered_map<std::uint64_t, Vec3> normal_beside;
  for (std::size_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
    const Vec3 normal = normalized(surface.area_vector(triangle), {});
    if (normal == Vec3{}) continue;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto [low, high] = std::minmax(surface.triangles[triangle][corner],
                                           surface.triangles[triangle][(corner + 1) % 3]);
      const auto [found, is_new] = normal_beside.emplace(std::uint64_t{low} << 32 | high, normal);
      if (!is_new && dot(found->second, normal) < sharp_cosine) edges.push_back({low, high});
    }
  }
  return edges;
}

/// Where sharp edges end, meet or turn.
std::vector<Index> sharp_corners(const Surface& surface, const std::vector<Edge>& edges) {
  std::map<Index, std::vector<Vec3>> leaving;
  for (const auto& [from, to] : edges) {
    const Vec3 direction = normalized(surface.positions[to] - surface.positions[from]);
    leaving[from].push_back(direction);
    leaving[to].push_back(-direction);
  }
  std::vector<Index> corners;
  for (const auto& [position, ways] : leaving) {
    if (ways.size() != 2 || dot(ways[0], ways[1]) > -sharp_cosine) corners.push_back(position);
  }
  return corners;
}

}  // namespace

std::vector<Vec3> surface_nodes(const Surface& surface, double spacing, Random random) {
  SpacedPoints spaced(bounds_of(surface.positions), spacing);
  const std::vector<Edge> edges = sharp_edges(surface);
  for (const Index corner : sharp_corners(surface, edges)) {
    spaced.offer(surface.positions[corner], {}, 0.4);
  }
  for (const Edge& edge : edges) {
    const Vec3& from = surface.positions[edge.from];
    const Vec3& to = surface.positions[edge.to];
    const int steps = static_cast<int>(std::ceil(distance(from, to) / spacing));
    for (int step = 1; step < steps; ++step) {
      // Even steps on two edges would put four nodes on a circle, and a flat element between them.
      spaced.offer(lerp(from, to, (step + random.uniform(-0.1, 0.1)) / steps), {}, 0.4);
    }
    spaced.offer(from, {}, 0.6);
    spaced.offer(to, {}, 0.6);
  }

  const SurfaceSampler sampler(surface);
  const auto tries = std::llround(tries_per_square * sampler.total() / (spacing * spacing));
  for (long long i = 0; i < tries; ++i) {
    throw_if_cancelled();
    const SurfaceSample sample = sampler.draw(random);
    spaced.offer(position_of(surface, sample), normalized(surface.area_vector(sample.triangle)),
                 0.8);
  }
  return spaced.points();
}

}  // namespace shatter
