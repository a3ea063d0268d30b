#include "cut/boolean/edge_crossings.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

namespace shatter {
namespace {

/// Where a point of a triangle on the grid really is.
Vec3 true_place_of(const WorkingSurface& work, Index triangle, const Vec3& point) {
  const auto [a, b, c] = work.on_grid.corners(triangle);
  const Vec3 normal = double_area_vector(a, b, c);
  const double towards_b = dot(double_area_vector(a, point, c), normal) / length_squared(normal);
  const double towards_c = dot(double_area_vector(a, b, point), normal) / length_squared(normal);
  const auto [true_a, true_b, true_c] = work.true_corners(triangle);
  return true_a + (true_b - true_a) * towards_b + (true_c - true_a) * towards_c;
}

}  // namespace

void EdgeCrossings::test(const Surface& on_grid, Index first, Index second) {
  const std::array<Index, 2> pair{first, second};
  Index shared = no_index;
  for (const Index position : on_grid.triangles[first]) {
    const auto& [a, b, c] = on_grid.triangles[second];
    if (position != a && position != b && position != c) continue;
    if (shared != no_index) return;
    shared = position;
  }
  const ExactTriangle exact_first(on_grid.corners(first));
  if (exact_first.has_on_one_side(on_grid.corners(second))) return;
  const ExactTriangle exact_second(on_grid.corners(second));
  if (exact_second.has_on_one_side(on_grid.corners(first))) return;

  TriangleSeam seam{first, second, {shared, shared}};
  bool found = false;
  for (Index side = 0; side < 2; ++side) {
    for (Index k = 0; k < 3; ++k) {
      const auto [from, to] = edge_of(on_grid.triangles[pair[side]], k);
      if (from == shared || to == shared) continue;
      const auto [low, high] = std::minmax(from, to);
      const Passage passage =
          (side == 0 ? exact_second : exact_first)
              .passage(on_grid.positions[low], on_grid.positions[high], side == 0 ? -1 : 1);
      if (passage.step == 0) continue;
      // The seam ends where an edge of `first` goes behind `second`.
      const bool goes_behind = (passage.step > 0) == (from < to);
      const std::size_t end = goes_behind == (side == 0) ? 1 : 0;
      seam.ends[end] = count_of(crossings_);
      seam.half_edges[end] = 3 * pair[side] + k;
      crossings_.push_back({low, high, pair[1 - side], passage});
      found = true;
    }
  }
  if (!found) return;
  if (seam.ends[0] == no_index || seam.ends[1] == no_index) {
    throw std::logic_error("two triangles cross in a line with one end");
  }
  seams_.push_back(seam);
}

void EdgeCrossings::absorb(const EdgeCrossings& other) {
  for (TriangleSeam seam : other.seams_) {
    for (std::size_t end = 0; end < 2; ++end) {
      if (seam.half_edges[end] != no_index) seam.ends[end] += count_of(crossings_);
    }
    seams_.push_back(seam);
  }
  crossings_.insert(crossings_.end(), other.crossings_.begin(), other.crossings_.end());
}

void EdgeCrossings::place(WorkingSurface& work, double slack) {
  // Each crossing was found once for each triangle on its edge.
  for (Index i = 0; i < crossings_.size(); ++i) crossings_[i].position = i;
  const auto key = [](const EdgeCrossing& c) {
    return std::tie(c.low, c.high, c.passage.t, c.triangle);
  };
  std::ranges::sort(crossings_, {}, key);

  first_of_low_.assign(work.true_positions.size() + 1, 0);
  std::vector<Index> placed_at(crossings_.size());
  std::size_t kept = 0;
  for (const EdgeCrossing found : crossings_) {
    if (kept == 0 || key(crossings_[kept - 1]) != key(found)) {
      crossings_[kept] = found;
      crossings_[kept++].position =
          place_on_segment(work, {found.low, found.high}, found.passage.t, found.triangle, slack);
      ++first_of_low_[found.low + 1];
    }
    placed_at[found.position] = crossings_[kept - 1].position;
  }
  crossings_.resize(kept);
  std::partial_sum(first_of_low_.begin(), first_of_low_.end(), first_of_low_.begin());

  for (TriangleSeam& seam : seams_) {
    for (std::size_t end = 0; end < 2; ++end) {
      if (seam.half_edges[end] != no_index) seam.ends[end] = placed_at[seam.ends[end]];
    }
  }
  std::ranges::sort(seams_, {},
                    [](const TriangleSeam& seam) { return std::tie(seam.first, seam.second); });
}

std::span<const EdgeCrossing> EdgeCrossings::along(Edge edge) const {
  const auto [low, high] = std::minmax(edge.from, edge.to);
  if (first_of_low_[low] == first_of_low_[low + 1]) return {};
  const auto end = crossings_.begin() + first_of_low_[low + 1];
  const auto first = std::ranges::lower_bound(crossings_.begin() + first_of_low_[low], end, high,
                                              {}, &EdgeCrossing::high);
  return {first, std::ranges::upper_bound(first, end, high, {}, &EdgeCrossing::high)};
}

Index place_on_segment(WorkingSurface& work, Edge segment, double t, Index triangle, double slack) {
  const Vec3 on_grid =
      lerp(work.on_grid.positions[segment.from], work.on_grid.positions[segment.to], t);
  const Vec3 from = work.true_positions[segment.from];
  const Vec3 to = work.true_positions[segment.to];
  const auto is_close = [&](double other) {
    return std::abs(other - t) * distance(from, to) <= slack;
  };
  const auto [a, b, c] = work.true_corners(triangle);
  const Vec3 normal = double_area_vector(a, b, c);
  const double start = dot(normal, from - a);
  const double end = dot(normal, to - a);
  double true_t = start / (start - end);
  if (!is_close(true_t)) {
    const Vec3 in_triangle = true_place_of(work, triangle, on_grid);
    true_t = dot(in_triangle - from, to - from) / length_squared(to - from);
  }
  true_t = is_close(true_t) ? std::clamp(true_t, 0.0, 1.0) : t;
  return work.add_position(on_grid, lerp(from, to, true_t));
}

}  // namespace shatter
