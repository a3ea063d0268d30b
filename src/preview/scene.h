#pragma once

#include <optional>
#include <vector>

#include "geometry/mesh.h"

namespace shatter {

struct SceneVertex {
  Vec3f position;
  Vec3f normal;  ///< Zero to shade its triangles flat.
  Color color;   ///< A triangle is see-through if its first vertex is.
};

/// Coloured triangles to draw. Both sides of each are lit.
struct Scene {
  std::vector<SceneVertex> vertices;
  std::vector<Triangle> triangles;
  std::optional<double> ground;  ///< The height of a floor that catches shadows.

  /// Adds a surface in one colour, shaded flat.
  void add(const Surface& surface, const Color& color);
};

/// Colours that tell neighbours apart, for any number of items.
[[nodiscard]] Color distinct_color(Index item);

}  // namespace shatter
