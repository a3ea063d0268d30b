#include "stress/mesh/thickness.h"

#include <algorithm>

#include "sampling/surface_sampler.h"

namespace shatter {

ThicknessSurvey::ThicknessSurvey(const SurfaceIndex& solid) {
  constexpr std::size_t probe_count = 2000;
  const Surface& surface = solid.surface();
  const double size = bounds_of(surface.positions).size();
  const double head_start = 1e-7 * size;
  for (const SurfaceSample& sample : SurfaceSampler(surface).draw(probe_count, Random(0))) {
    const Vec3 at = position_of(surface, sample);
    const Vec3 inward = -normalized(surface.area_vector(sample.triangle));
    const auto hit = solid.first_hit(at + inward * head_start, inward);
    probes_.push_back({hit ? hit->distance + head_start : size, at});
  }
  std::stable_sort(probes_.begin(), probes_.end(),
                   [](const Probe& a, const Probe& b) { return a.thickness < b.thickness; });
}

double ThicknessSurvey::share_below(double thickness) const {
  const auto count = std::count_if(probes_.begin(), probes_.end(),
                                   [&](const Probe& probe) { return probe.thickness < thickness; });
  return static_cast<double>(count) / count_of(probes_);
}

const ThicknessSurvey::Probe& ThicknessSurvey::quantile(double share) const {
  return probes_[static_cast<std::size_t>(share * (count_of(probes_) - 1))];
}

}  // namespace shatter
