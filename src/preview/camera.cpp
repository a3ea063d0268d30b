#include "preview/camera.h"

#include <algorithm>

namespace shatter {

ViewAngles view_for(const Box& model) {
  const Vec3 extent = model.extent();
  ViewAngles angles;
  if (extent.x < 0.4 * extent.z) angles.yaw = 90 - angles.yaw;
  if (extent.y < 0.25 * std::min(extent.x, extent.z)) angles.pitch = 42;
  return angles;
}

Camera camera_around(std::span<const Vec3> points, const ViewAngles& angles, int width,
                     int height) {
  constexpr double half_field = radians(15);
  constexpr double fill = 0.9;
  const double yaw = radians(angles.yaw);
  const double pitch = radians(angles.pitch);

  Camera camera{width, height};
  camera.forward =
      -Vec3{std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
  camera.right = {std::cos(yaw), 0, -std::sin(yaw)};
  camera.up = cross(camera.right, camera.forward);
  camera.focal_length = height / (2 * std::tan(half_field));
  camera.focus = bounds_of(points).centre();
  for (const Vec3& point : points) {
    camera.focus_radius = std::max(camera.focus_radius, distance(point, camera.focus));
  }
  if (camera.focus_radius == 0) camera.focus_radius = 1;

  // Slides two opposite sides of the view in until each touches a point. Where they then meet is
  // the eye: across `axis`, and behind the focus.
  const auto fit = [&](const Vec3& axis, int pixels) {
    const double slope = fill * pixels / (2 * camera.focal_length);
    double high = -infinity;
    double low = infinity;
    for (const Vec3& point : points) {
      const double across = dot(point - camera.focus, axis);
      const double room = slope * dot(point - camera.focus, camera.forward);
      high = std::max(high, across - room);
      low = std::min(low, across + room);
    }
    return Vec2{(high + low) / 2, (high - low) / (2 * slope)};
  };
  const Vec2 sideways = fit(camera.right, width);
  const Vec2 upward = fit(camera.up, height);
  camera.eye = camera.focus + camera.right * sideways.x + camera.up * upward.x -
               camera.forward * std::max({sideways.y, upward.y, 1.2 * camera.focus_radius});
  return camera;
}

Camera aimed(Camera camera, const std::optional<Vec3>& target, double zoom) {
  if (target)
    camera.eye = *target - camera.forward * dot(camera.focus - camera.eye, camera.forward);
  camera.focal_length *= zoom;
  return camera;
}

}  // namespace shatter
