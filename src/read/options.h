#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/vec.h"

namespace shatter {

enum class UpAxis { y, z };

/// How to bring a mesh file into metres with Y up, and how much of it to take.
struct ModelOptions {
  double scale = 1;       ///< Metres per unit of the file.
  UpAxis up = UpAxis::y;  ///< With z, the point (x, y, z) becomes (x, z, -y).

  /// Names of the objects to keep, in which * and ? are wildcards. Empty keeps all.
  std::vector<std::string> objects;

  /// Also keeps collision meshes, lower levels of detail and hidden objects.
  bool helpers = false;

  /// Objects that mark places for the recipe, and so are no part of the model.
  std::vector<std::string> markers;

  /// The caller plays the file's animation, so no warning says that it was left out.
  bool animated = false;

  /// Once it is in metres with Y up, it turns about its origin, which then moves to `at`.
  std::optional<Vec3> rotation;  ///< Degrees: the axis times the angle.
  std::optional<Vec3> at;
};

}  // namespace shatter
