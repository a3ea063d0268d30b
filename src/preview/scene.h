#pragma once

#include <optional>
#include <vector>

#include "geometry/mesh.h"
#include "preview/finish.h"

namespace shatter {

struct SceneVertex {
  Vec3f position;
  Vec3f normal;  ///< Zero to shade its triangles flat.
  Color color;   ///< A triangle is see-through if its first vertex is.
  Vec2f uv;
  Index finish = no_index;  ///< In Scene::finishes. A triangle has that of its first vertex.
};

/// Coloured triangles to draw. Both sides of each are lit.
struct Scene {
  std::vector<SceneVertex> vertices;
  std::vector<Triangle> triangles;
  std::optional<double> ground;  ///< The height of a floor that catches shadows.
  std::shared_ptr<const std::vector<Finish>> finishes;  ///< Every pose of a model shares them.
  bool shows_color_maps = true;  ///< Otherwise only their cut-outs show, and nothing glows.

  /// Null for a triangle that has only its vertices' colours.
  [[nodiscard]] const Finish* finish_of(const Triangle& triangle) const {
    const Index finish = vertices[triangle[0]].finish;
    return finish == no_index ? nullptr : &(*finishes)[finish];
  }

  /// The UV at a point with these weights, which sum to 1.
  [[nodiscard]] Vec2 uv_at(const Triangle& triangle, const Vec3& weights) const;

  /// How far a triangle's UVs run in a metre.
  [[nodiscard]] double uv_density(const Triangle& triangle) const;

  /// Turns `mapped`, from a normal map, into the space of the scene, about the unit vector
  /// `normal`.
  [[nodiscard]] Vec3 bent_normal(const Triangle& triangle, const Vec3& normal,
                                 const Vec3& mapped) const;

  /// Adds a surface in one colour, shaded flat.
  void add(const Surface& surface, const Color& color);
};

/// Colours that tell neighbours apart, for any number of items.
[[nodiscard]] Color distinct_color(Index item);

}  // namespace shatter
