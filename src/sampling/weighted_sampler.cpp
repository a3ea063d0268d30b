// Rejection sampling under a bound that is constant on each patch. The patches are split until the
// bound is tight enough for most draws to cost a few tries, even if all the weight is in one texel.

#include "sampling/weighted_sampler.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"

namespace shatter {

WeightedSampler::WeightedSampler(const std::vector<double>& areas, Density density)
    : density_(std::move(density)) {
  constexpr double good_rate = 0.1;
  constexpr double hopeless_rate = 0.001;
  constexpr std::size_t most_parts_to_split = 500'000;
  constexpr int most_splits = 18;  // A float holds 24 bits of a barycentric.

  for (Index t = 0; t < areas.size(); ++t) {
    if (areas[t] > 0) add_part({.triangle = t}, areas[t]);
  }
  double rate = weigh_parts();
  for (int splits = 0; splits < most_splits; ++splits) {
    if (rate >= good_rate || parts_.size() > most_parts_to_split) break;
    split_parts();
    rate = weigh_parts();
  }
  total_ = rate >= hopeless_rate ? rate * chooser_.total() : 0;
}

void WeightedSampler::add_part(const TrianglePatch& patch, double area) {
  const double most = density_.most_in(patch);
  if (most > 0) parts_.push_back({patch, area, most});
}

void WeightedSampler::split_parts() {
  const auto middle = [](Vec2f a, Vec2f b) { return Vec2f{(a.x + b.x) / 2, (a.y + b.y) / 2}; };
  for (const Part& part : std::exchange(parts_, {})) {
    const auto& [a, b, c] = part.patch.corners;
    const Vec2f ab = middle(a, b);
    const Vec2f bc = middle(b, c);
    const Vec2f ca = middle(c, a);
    for (const auto& corners : {std::array{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}}) {
      add_part({part.patch.triangle, corners}, part.area / 4);
    }
  }
}

/// Sets up `chooser_`, and returns the share of tries that succeed.
double WeightedSampler::weigh_parts() {
  std::vector<double> shares(parts_.size());
  std::ranges::transform(parts_, shares.begin(), [](const Part& p) { return p.area * p.most; });
  chooser_ = SurfaceSampler(std::move(shares));
  if (!(chooser_.total() > 0)) return 0;

  constexpr int tries = 16384;
  Random random(0);
  SurfaceSample sample;
  int successes = 0;
  for (int i = 0; i < tries; ++i) successes += try_draw(random, sample) ? 1 : 0;
  return static_cast<double>(successes) / tries;
}

bool WeightedSampler::try_draw(Random& random, SurfaceSample& sample) const {
  const SurfaceSample local = chooser_.draw(random);
  const Part& part = parts_[local.triangle];
  const auto& [a, b, c] = part.patch.corners;
  const Vec2f at = to_float(local.blend(to_double(a), to_double(b), to_double(c)));
  sample = {part.patch.triangle, at.x, at.y};
  const bool inside = double{at.x} + double{at.y} <= 1;
  return inside && random.uniform() * part.most < density_.at(sample);
}

std::vector<SurfaceSample> WeightedSampler::draw(std::size_t count, const Random& random) const {
  std::vector<SurfaceSample> samples(count);
  parallel_blocks(count, 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      Random own = random.fork(i);
      while (!try_draw(own, samples[i])) {
      }
    }
  });
  return samples;
}

}  // namespace shatter
