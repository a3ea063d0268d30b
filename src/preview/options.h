#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/vec.h"

namespace shatter {

enum class PreviewColors { material, shard };

/// How pictures look. What is left out is chosen to suit the picture and the model.
struct PreviewOptions {
  std::optional<int> width, height;  ///< Of one picture, in pixels.
  std::optional<double> yaw, pitch;  ///< As in ViewAngles.
  std::optional<Vec3> target;        ///< What is in the middle of the picture.
  double zoom = 1;
  std::optional<PreviewColors> colors;
  double spread =
      0.4;  ///< Of a fracture: the share of its distance from the middle that a shard moves.
  std::vector<double> times;  ///< The moments on a sheet, in seconds.

  /// Which of a bake's guides to draw: kinds, "strength" or "breaks". Unset, it is every kind.
  std::optional<std::vector<std::string>> guides;
};

}  // namespace shatter
