#include "pattern/fit.h"

#include <algorithm>
#include <complex>

#include "geometry/measure.h"
#include "pattern/layout.h"

namespace shatter {
namespace {

/// An object's own direction need only be the strongest of three, where a model's must stand out.
constexpr double least_share_in_object = 0.4;

double extent_along(const Vec3& axis, const Surface& surface) {
  return bounds_in({{axis, axis, axis}}, surface.positions).extent().x;
}

// The longer of the two level directions that the upright faces run in. At four times its angle,
// each side of a box points the same way.
Vec3 course_axis(const Surface& wall) {
  std::complex<double> sum;
  double total = 0;
  for (std::size_t t = 0; t < wall.triangles.size(); ++t) {
    const Vec3 area = wall.area_vector(t);
    const std::complex<double> level(area.x, area.z);
    const double size = std::abs(level);
    if (size == 0) continue;
    const std::complex<double> twice = level * level / (size * size);
    sum += size * twice * twice;
    total += size;
  }
  const bool is_round = std::abs(sum) < 0.2 * total;
  const double angle = is_round ? 0 : std::arg(sum) / 4;
  const Vec3 first =
      std::abs(angle) < 1e-7 ? Vec3{1, 0, 0} : Vec3{std::cos(angle), 0, std::sin(angle)};
  const Vec3 second{0 - first.z, 0, first.x};
  return extent_along(second, wall) > 1.001 * extent_along(first, wall) ? second : first;
}

void fit_bricks(PatternOptions& options, const Surface& wall) {
  if (options.axis) return;
  options.axis = course_axis(wall);
  if (!options.size) return;
  Vec3& size = *options.size;
  if (size.z > size.x) std::swap(size.x, size.z);
  const double thickness = extent_along(cross(*options.axis, {0, 1, 0}), wall);
  if (thickness > 0) size.z = thickness / std::max(1.0, std::round(thickness / size.z));
}

}  // namespace

// The target is taken as the box that has its length, volume and area, so that a plate or a rod is
// not counted as if its cells were cubes.
double cells_for_shard_size(const PatternOptions& options, const PatternTarget& target) {
  const Surface& surface = target.surface;
  const double size = options.shard_size.value_or(infinity);
  const bool has_own_axis = options.pattern == Pattern::slices && options.axis;
  const double length =
      extent_along(has_own_axis ? normalized(*options.axis) : grain_axis(surface), surface);
  if (!(length > 0)) return 1;
  const auto cells_along = [&](double side) { return std::max(1.0, side / size); };
  if (options.pattern == Pattern::slices) return std::round(cells_along(length));

  const double section = target.shell ? 0 : std::max(0.0, volume_of(surface)) / length;
  const double half_area = area_of(surface) / (target.shell ? 1 : 2);
  const double half_sum = (half_area - section) / length / 2;
  const double width = std::max(std::sqrt(section),
                                half_sum + std::sqrt(std::max(0.0, half_sum * half_sum - section)));
  const double depth = options.pattern == Pattern::radial || width == 0 ? 0 : section / width;
  return std::round(cells_along(length) * cells_along(width) * cells_along(depth));
}

Vec3 grain_axis(const Surface& plank) { return long_axis(plank, least_share_in_object); }

void fit_to_object(PatternOptions& options, const Surface& object) {
  if (options.pattern == Pattern::brick) return fit_bricks(options, object);
  if (options.axis || options.counts) return;
  if (options.pattern == Pattern::grain || options.pattern == Pattern::slices) {
    options.axis = grain_axis(object);
  } else if (options.pattern == Pattern::radial) {
    options.axis = thin_axis(object, least_share_in_object);
  }
}

}  // namespace shatter
