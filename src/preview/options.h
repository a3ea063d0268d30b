#pragma once

#include <optional>
#include <vector>

namespace shatter {

enum class PreviewColors { material, shard };

/// How pictures look. What is left out is chosen to suit the picture and the model.
struct PreviewOptions {
  std::optional<int> width, height;  ///< Of one picture, in pixels.
  std::optional<double> yaw, pitch;  ///< As in ViewAngles.
  std::optional<PreviewColors> colors;
  double spread =
      0.4;  ///< Of a fracture: the share of its distance from the middle that a shard moves.
  std::vector<double> times;  ///< The moments on a sheet, in seconds.
};

}  // namespace shatter
