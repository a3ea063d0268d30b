// Osada et al., "Shape Distributions" (2002), with the guide table of Chen and Asau (1974) to
// shorten the search of the running sum.

#include "sampling/surface_sampler.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/parallel.h"

namespace shatter {

std::vector<double> triangle_areas(const Surface& surface) {
  // Rounding leaves corners on a line with an area of about 1e-16 of their sides' product.
  constexpr double flat = 1e-12;
  std::vector<double> areas(surface.triangles.size());
  for (std::size_t t = 0; t < areas.size(); ++t) {
    const auto [a, b, c] = surface.corners(t);
    const double area = length(surface.area_vector(t));
    areas[t] = area > flat * distance(a, b) * distance(a, c) ? area : 0;
  }
  return areas;
}

SurfaceSampler::SurfaceSampler(std::vector<double> shares) : running_sum_(std::move(shares)) {
  while (!running_sum_.empty() && running_sum_.back() == 0) running_sum_.pop_back();
  std::partial_sum(running_sum_.begin(), running_sum_.end(), running_sum_.begin());
  if (running_sum_.empty()) return;

  // With a power of two, a fraction's step is found without rounding.
  const std::size_t steps = std::bit_ceil(running_sum_.size());
  guide_.resize(steps + 1);
  Index triangle = 0;
  for (std::size_t step = 0; step <= steps; ++step) {
    const double target = static_cast<double>(step) / static_cast<double>(steps) * total();
    while (triangle + 1 < running_sum_.size() && running_sum_[triangle] <= target) ++triangle;
    guide_[step] = triangle;
  }
}

Index SurfaceSampler::triangle_at(double fraction) const {
  const auto step = static_cast<std::size_t>(fraction * static_cast<double>(guide_.size() - 1));
  const auto first = running_sum_.begin();
  return static_cast<Index>(
      std::upper_bound(first + guide_[step], first + guide_[step + 1], fraction * total()) - first);
}

SurfaceSample SurfaceSampler::draw(Random& random) const {
  return sample_in_triangle(triangle_at(random.uniform()), random);
}

std::vector<SurfaceSample> SurfaceSampler::draw(std::size_t count, const Random& random) const {
  std::vector<SurfaceSample> samples(count);
  parallel_blocks(count, 16384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      Random own = random.fork(i);
      samples[i] = draw(own);
    }
  });
  return samples;
}

SurfaceSample sample_in_triangle(Index triangle, Random& random) {
  // A point of the unit square, folded over the diagonal. On a grid of 2^-24 the coordinates and
  // their sum are exact floats, so no point falls outside.
  constexpr std::uint64_t side = 1 << 24;
  const std::uint64_t bits = random.bits();
  std::uint64_t u = bits % side;
  std::uint64_t v = (bits >> 32) % side;
  if (u + v > side) {
    u = side - u;
    v = side - v;
  }
  return {triangle, static_cast<float>(u) / side, static_cast<float>(v) / side};
}

}  // namespace shatter
