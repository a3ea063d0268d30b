#pragma once

#include <optional>
#include <string>

namespace shatter {

/// Roughness of cut faces. What is left unset is chosen to suit the cells.
struct NoiseOptions {
  std::optional<double> amplitude;   ///< The farthest that a face moves, in metres.
  std::optional<double> wavelength;  ///< Of the coarsest octave, in metres.
  int octaves = 2;                   ///< Each has half the wavelength of the one before.
  int max_triangles = 200'000;       ///< About the most that the rough faces have together.
};

/// Noise with a greater amplitude for its wavelength would fold faces over, and is refused.
inline constexpr double max_noise_steepness = 0.15;

/// Why the options cannot be used and what to change, or nothing if they can.
[[nodiscard]] std::string noise_fault(const NoiseOptions& options);

}  // namespace shatter
