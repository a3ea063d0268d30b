#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/from_file.h"
#include "sampling/weight_map.h"

namespace shatter {

inline constexpr int max_samples = 10'000'000;
inline constexpr int max_blue_noise_samples = 1'000'000;

/// The part of a colour that serves as a weight.
enum class ColorChannel { brightness, red, green, blue, alpha };

enum class SampleFormat { csv, ply, bin, pcache };

/// How to spread points over a mesh.
struct SampleOptions {
  int count = 10'000;
  std::vector<std::string> materials;  ///< The names of those to sample. Empty takes all.

  bool weight_by_color = false;
  FromFile<WeightMap> weight_map;
  ColorChannel weight_channel = ColorChannel::brightness;

  bool blue_noise = false;

  /// At most one of these orders the points, nearest or lowest first.
  std::optional<Vec3> order_from;
  std::optional<Vec2> order_from_uv;
  std::optional<Vec3> order_along;

  std::vector<SampleFormat> formats{SampleFormat::csv};
};

}  // namespace shatter
