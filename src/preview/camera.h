#pragma once

#include <optional>
#include <span>

#include "geometry/box.h"

namespace shatter {

/// Where a camera stands, in degrees: `yaw` from +Z toward +X, and `pitch` above the horizon.
struct ViewAngles {
  double yaw = 32;
  double pitch = 22;
};

/// A perspective camera, and the size of its picture.
struct Camera {
  int width = 0, height = 0;
  Vec3 eye;
  Vec3 right, up, forward;  ///< Of unit length.
  double focal_length = 0;  ///< In pixels.

  /// The ball that holds the subject. Shadows are cast in and a little around it.
  Vec3 focus;
  double focus_radius = 0;
};

/// A three-quarter view that shows the broad side of a flat model.
[[nodiscard]] ViewAngles view_for(const Box& model);

/// The camera that fills a picture with `points`, of which there must be at least one.
[[nodiscard]] Camera camera_around(std::span<const Vec3> points, const ViewAngles& angles,
                                   int width, int height);

/// The same camera, moved so that `target` is in the middle, with a lens `zoom` times as long.
[[nodiscard]] Camera aimed(Camera camera, const std::optional<Vec3>& target, double zoom);

}  // namespace shatter
