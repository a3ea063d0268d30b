#pragma once

#include "base/warnings.h"
#include "geometry/surface_index.h"
#include "pattern/lattice_warp.h"
#include "pattern/noise_options.h"
#include "pattern/polyhedron.h"

namespace shatter {

struct NoisePlan {
  NoiseField field;
  double spacing = 0;  ///< Of the lattice.
};

/// Fills in what `options` leave open, and picks the finest lattice that they and `budget` allow.
/// `cells` are those that break loose. `solid` is null for a shell.
[[nodiscard]] NoisePlan plan_noise(const NoiseOptions& options, double budget,
                                   std::span<const Polyhedron> cells, const SurfaceIndex* solid,
                                   Warnings& warnings);

}  // namespace shatter
