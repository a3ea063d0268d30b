#pragma once

#include "base/warnings.h"
#include "geometry/search/surface_index.h"
#include "pattern/rough/lattice_warp.h"
#include "pattern/rough/noise_options.h"
#include "pattern/rough/polyhedron.h"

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
