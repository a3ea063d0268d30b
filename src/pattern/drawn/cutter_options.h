#pragma once

#include <optional>
#include <vector>

#include "base/from_file.h"
#include "geometry/drawing.h"
#include "geometry/shapes.h"

namespace shatter {

struct Circle {
  Vec2 at;
  double radius = 0;
};

/// The shapes of a drawn cut. Any number of them may be combined.
struct CutterOptions {
  FromFile<std::vector<Surface>> mesh;  ///< Closed parts, in the space of the model.
  std::vector<Sphere> spheres;

  // These lie in a plane across the pattern's axis, and cut straight through along it.
  FromFile<Drawing> drawing;
  std::optional<double> width;  ///< Of the drawing's page, in metres. Unset, it covers the model.
  std::vector<Stroke> polylines;
  std::vector<Circle> circles;
};

}  // namespace shatter
