#include "repair/enclosure.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/random.h"
#include "repair/winding_number.h"

namespace shatter {
namespace {

constexpr std::size_t probe_count = 4096;

/// Fewer faults than this could be chance.
constexpr std::ptrdiff_t least_faults = 4;

enum class Probe : char { outside, sound, faulty };

/// Whether more than `share` of the probes that are not outside are faulty.
template <typename Judge>
bool faults_exceed(const Surface& surface, double share, Judge judge) {
  const Box box = bounds_of(surface.positions);
  std::vector<Probe> probes(probe_count);
  parallel_blocks(probe_count, 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) probes[i] = judge(Random(i).in_box(box));
  });
  const std::ptrdiff_t faulty = std::count(probes.begin(), probes.end(), Probe::faulty);
  const std::ptrdiff_t sound = std::count(probes.begin(), probes.end(), Probe::sound);
  return faulty >= least_faults &&
         static_cast<double>(faulty) > share * static_cast<double>(faulty + sound);
}

}  // namespace

bool lacks_enclosed_space(const Surface& closed, const Surface& original) {
  const SurfaceIndex closed_index(closed);
  const SurfaceIndex original_index(original);
  const WindingNumber winding(original_index);
  return faults_exceed(original, 0.05, [&](const Vec3& point) {
    if (closed_index.contains(point)) return Probe::sound;
    return std::abs(winding.at(point)) > 0.65 ? Probe::faulty : Probe::outside;
  });
}

bool overlaps_much(const Surface& closed) {
  const SurfaceIndex index(closed);
  const WindingNumber winding(index);
  return faults_exceed(closed, 0.02, [&](const Vec3& point) {
    const double turns = std::round(winding.at(point));
    return turns == 0 ? Probe::outside : turns == 1 ? Probe::sound : Probe::faulty;
  });
}

std::vector<bool> sheets_facing_in(const Surface& surface, const Groups& sheets) {
  constexpr std::size_t probes_per_sheet = 64;
  const SurfaceIndex index(surface);
  const WindingNumber winding(index);
  const double step = 1e-4 * bounds_of(surface.positions).size();
  std::vector<bool> facing_in;
  for (const std::vector<Index>& sheet : sheets) {
    double lead = 0;
    for (std::size_t i = 0; i < sheet.size(); i += sheet.size() / probes_per_sheet + 1) {
      const auto [a, b, c] = surface.corners(sheet[i]);
      const Vec3 centre = (a + b + c) / 3;
      const Vec3 area = double_area_vector(a, b, c);
      const Vec3 ahead = normalized(area) * step;
      lead += length(area) *
              (std::abs(winding.at(centre + ahead)) - std::abs(winding.at(centre - ahead)));
    }
    facing_in.push_back(lead > 0);
  }
  return facing_in;
}

}  // namespace shatter
