#include "preview/studio.h"

#include <algorithm>

namespace shatter {
namespace {

Vec3 from_camera(const Camera& camera, double right, double up, double back) {
  return normalized(camera.right * right + Vec3{0, up, 0} + cross(camera.right, {0, 1, 0}) * back);
}

}  // namespace

Studio::Studio(const Scene& scene, const Camera& camera)
    : to_sun_(from_camera(camera, -0.62, 0.85, 0.42)),
      to_fill_(from_camera(camera, 0.8, 0.15, 0.5)),
      ground_(scene.ground),
      radius_(camera.focus_radius),
      sun_(scene, camera, to_sun_) {
  if (scene.ground) contact_.emplace(scene, camera);
}

Vec3 Studio::surface(const Vec3& point, const Vec3& facing, const Vec3& normal, const Vec3& ray,
                     const Vec3& albedo) const {
  constexpr Vec3 sky{0.25, 0.28, 0.33};
  constexpr Vec3 bounce{0.09, 0.09, 0.10};
  constexpr Vec3 sun{1.0, 0.93, 0.82};
  constexpr Vec3 fill{0.13, 0.14, 0.16};

  Vec3 light =
      lerp(bounce, sky, 0.5 + 0.5 * normal.y) + fill * std::max(dot(normal, to_fill_), 0.0);
  if (ground_) light *= std::clamp(0.6 + 8 * (point.y - *ground_) / radius_, 0.6, 1.0);
  const double slant = dot(normal, to_sun_);
  if (slant <= 0) return times_each(albedo, light);

  const double lit = sun_.light_at(point, facing);
  double gloss = std::max(dot(normal, normalized(to_sun_ - ray)), 0.0);
  for (int squarings = 0; squarings < 5; ++squarings) gloss *= gloss;
  return times_each(albedo, light + sun * (lit * slant)) + sun * (0.1 * gloss * lit * slant);
}

Vec3 Studio::floor(const Vec3& point) const {
  const double covered = contact_ ? contact_->darkness_at(point) : 0;
  return backdrop * ((0.45 + 0.55 * sun_.light_at(point, {0, 1, 0})) * (1 - 0.7 * covered));
}

}  // namespace shatter
