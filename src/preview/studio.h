#pragma once

#include <optional>

#include "preview/shadows.h"

namespace shatter {

/// The lights and the backdrop around a scene. Colours are linear, as red, green and blue.
class Studio {
 public:
  /// The lights turn with the camera, so that any view is well lit.
  Studio(const Scene& scene, const Camera& camera);

  /// A point of a surface, seen along the unit vector `ray`. `facing` is the triangle's own normal
  /// and `normal` the one to shade with; both are on the viewer's side.
  [[nodiscard]] Vec3 surface(const Vec3& point, const Vec3& facing, const Vec3& normal,
                             const Vec3& ray, const Vec3& albedo) const;

  /// The backdrop, darkened by the shadows at a point of the ground.
  [[nodiscard]] Vec3 floor(const Vec3& point) const;

  static constexpr Vec3 backdrop{0.155, 0.18, 0.225};

 private:
  Vec3 to_sun_;
  Vec3 to_fill_;
  std::optional<double> ground_;
  double radius_;
  ShadowMap sun_;
  std::optional<ContactShadow> contact_;
};

}  // namespace shatter
