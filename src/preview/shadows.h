#pragma once

#include <vector>

#include "preview/camera.h"
#include "preview/scene.h"

namespace shatter {

/// What a scene hides from a distant light.
class ShadowMap {
 public:
  ShadowMap(const Scene& scene, const Camera& camera, const Vec3& to_light);

  /// The share of the light that reaches a point of a surface.
  [[nodiscard]] float light_at(const Vec3& point, const Vec3& normal) const;

 private:
  /// In cells, with z toward the light.
  [[nodiscard]] Vec3 project(const Vec3& point) const;

  Vec3 centre_;
  Vec3 to_light_;
  Tangents across_;
  int side_;
  double cells_per_metre_;
  Box used_;  ///< The cells that anything was drawn into.
  std::vector<float> heights_;
};

/// The soft darkness on the ground under whatever lies on it or just above.
class ContactShadow {
 public:
  /// The scene must have a ground.
  ContactShadow(const Scene& scene, const Camera& camera);

  /// From 0 in the open to 1 under cover.
  [[nodiscard]] float darkness_at(const Vec3& point) const;

 private:
  static constexpr int side = 256;

  Vec3 corner_;
  double cells_per_metre_;
  std::vector<float> darkness_;
};

}  // namespace shatter
