#include "pattern/rough/noise_plan.h"

#include <algorithm>

#include "base/fail.h"

namespace shatter {
namespace {

/// How many triangles a lattice of spacing 1 makes of a unit of area, and adds for one of outline.
constexpr double triangles_per_area = 13;
constexpr double triangles_per_length = 6;

/// Wavelength over amplitude, where the options give at most one of them.
constexpr double usual_flatness = 8;

struct CutSize {
  double area = 0, outline = 0;
};

/// Of the faces, as far as they are inside the solid, judged by evenly spread samples.
CutSize measure_cuts(std::span<const Polyhedron> cells, const SurfaceIndex* solid) {
  CutSize size;
  std::vector<std::array<Vec3, 3>> triangles;
  const auto area_of = [](const std::array<Vec3, 3>& corners) {
    return length(double_area_vector(corners[0], corners[1], corners[2])) / 2;
  };
  for (const Polyhedron& cell : cells) {
    for (const Polyhedron::Face& face : cell.faces) {
      if (face.facet == Polyhedron::on_frame) continue;
      const auto corner = [&](std::size_t k) {
        return cell.positions[face.corners[k % face.corners.size()]];
      };
      for (std::size_t k = 0; k < face.corners.size(); ++k) {
        size.outline += distance(corner(k), corner(k + 1));
        if (k < 2) continue;
        triangles.push_back({corner(0), corner(k - 1), corner(k)});
        size.area += area_of(triangles.back());
      }
    }
  }
  if (solid == nullptr || size.area == 0) return size;

  constexpr int samples = 1000;
  Random random(0);
  double due = 0.5;
  double inside = 1;
  for (const std::array<Vec3, 3>& corners : triangles) {
    due += area_of(corners) / size.area * samples;
    while (due >= 1) {
      due -= 1;
      const Vec3 on_edge = lerp(corners[1], corners[2], random.uniform());
      if (solid->contains(lerp(corners[0], on_edge, std::sqrt(random.uniform())))) ++inside;
    }
  }
  return {size.area * inside / (samples + 1), size.outline * inside / (samples + 1)};
}

}  // namespace

std::string noise_fault(const NoiseOptions& options) {
  if (!options.amplitude || !options.wavelength ||
      *options.amplitude <= max_noise_steepness * *options.wavelength * (1 + 1e-9)) {
    return "";
  }
  return fmt::format(
      "noise with amplitude {:g} and wavelength {:g} would fold the cut faces over; lower "
      "amplitude to {:.3g}, or raise wavelength to {:.3g}",
      *options.amplitude, *options.wavelength, *options.wavelength / 10, *options.amplitude * 10);
}

NoisePlan plan_noise(const NoiseOptions& options, double budget, std::span<const Polyhedron> cells,
                     const SurfaceIndex* solid, Warnings& warnings) {
  NoisePlan plan;
  NoiseField& field = plan.field;
  for (const Polyhedron& cell : cells) field.window.add(bounds_of(cell.positions));
  const CutSize cuts = measure_cuts(cells, solid);

  // About the width of a face, though never much less than that of a cell.
  const double face_width = std::max(std::sqrt(cuts.area / (6.0 * count_of(cells))),
                                     field.window.size() / (8.0 * count_of(cells)));
  field.wavelength = options.wavelength.value_or(
      options.amplitude ? *options.amplitude * usual_flatness : face_width);
  field.amplitude = options.amplitude.value_or(field.wavelength / usual_flatness);

  // More than this would carry the cuts out of a small piece.
  const double size = field.window.size();
  field.amplitude = std::min(field.amplitude, size / 8);
  field.wavelength = std::min(field.wavelength, size * 100);

  // The budget is a quadratic in 1 / spacing.
  const double linear = triangles_per_length * cuts.outline;
  const double affordable =
      (linear + std::sqrt(linear * linear + 4 * triangles_per_area * cuts.area * budget)) /
      (2 * budget);
  plan.spacing = std::max({std::ldexp(field.wavelength, -options.octaves), size * 0x1p-13,
                           std::min(affordable, std::max(size, field.wavelength))});

  const std::string warning =
      "noise.max_triangles is too low to show the noise's wavelength, so the bumps are wider than "
      "that; raise either of them";
  if ((options.wavelength || options.amplitude) && plan.spacing > 0.6 * field.wavelength &&
      std::ranges::find(warnings, warning) == warnings.end()) {
    warnings.push_back(warning);
  }
  if (!options.wavelength && !options.amplitude && plan.spacing > field.wavelength / 2) {
    field.wavelength = std::min(2 * plan.spacing, 4 * face_width);
    field.amplitude = field.wavelength / usual_flatness;
  }
  return plan;
}

}  // namespace shatter
