#include "repair/enclosure.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/directions.h"
#include "geometry/random.h"
#include "repair/winding_number.h"

namespace shatter {
namespace {

constexpr std::size_t probe_count = 4096;

enum class Probe : char { outside, sound, missing, exposed, repeated, inverted };

/// How the probes in a surface's box were judged.
class Survey {
 public:
  template <typename Judge>
  Survey(const Surface& surface, Judge judge) : probes_(probe_count) {
    const Box box = bounds_of(surface.positions);
    parallel_blocks(probe_count, 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) probes_[i] = judge(Random(i).in_box(box));
    });
  }

  /// Among those that are not outside. So few that they could be chance count as none.
  [[nodiscard]] double share(Probe kind) const {
    const auto count = [&](Probe wanted) {
      return static_cast<double>(std::ranges::count(probes_, wanted));
    };
    return count(kind) < 4 ? 0 : count(kind) / (probe_count - count(Probe::outside));
  }

 private:
  std::vector<Probe> probes_;
};

/// Sheets that cross, or a prop on a ground plane, add up to a high winding number in places that
/// are open to the sky.
bool is_walled_in(const SurfaceIndex& index, const Vec3& point) {
  constexpr int ray_count = 24;
  int escapes = 0;
  for (int i = 0; i < ray_count; ++i) {
    const Vec3 direction = spiral_direction(i, ray_count, 1);
    if (!index.first_hit(point, direction) && ++escapes > ray_count / 3) return false;
  }
  return true;
}

}  // namespace

bool lacks_enclosed_space(const Surface& closed, const Surface& original) {
  const SurfaceIndex closed_index(closed);
  const SurfaceIndex original_index(original);
  const WindingNumber winding(original_index);
  const Survey survey(original, [&](const Vec3& point) {
    if (closed_index.contains(point)) return Probe::sound;
    const double turns = std::abs(winding.at(point));
    if (turns <= 0.5) return Probe::outside;
    return turns > 0.65 && is_walled_in(original_index, point) ? Probe::missing : Probe::exposed;
  });
  // Making up for what is missing would add what is exposed as well.
  return survey.share(Probe::missing) > std::max(0.05, 0.25 * survey.share(Probe::exposed));
}

Overlap overlap_of(const Surface& closed) {
  const SurfaceIndex index(closed);
  const WindingNumber winding(index);
  const Survey survey(closed, [&](const Vec3& point) {
    const double turns = std::round(winding.at(point));
    if (turns < 0) return Probe::inverted;
    return turns == 0 ? Probe::outside : turns == 1 ? Probe::sound : Probe::repeated;
  });
  return {survey.share(Probe::repeated), survey.share(Probe::inverted)};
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
