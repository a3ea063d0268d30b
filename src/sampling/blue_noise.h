#pragma once

#include <span>
#include <vector>

#include "sampling/surface_sampler.h"

namespace shatter {

/// How many random points to draw for each one that thin_to_blue_noise is to keep.
inline constexpr std::size_t blue_noise_surplus = 5;

/// The `count` of `candidates` that are most evenly spaced, in their order. `area_each` is, for
/// each candidate, the area that one kept point should have to itself there.
[[nodiscard]] std::vector<SurfaceSample> thin_to_blue_noise(
    const Surface& surface, std::span<const SurfaceSample> candidates,
    std::span<const double> area_each, std::size_t count);

}  // namespace shatter
