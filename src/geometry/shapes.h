#pragma once

#include "geometry/box.h"
#include "geometry/surface.h"

namespace shatter {

struct Sphere {
  Vec3 at;
  double radius = 0;
};

/// Closed, and facing outward.
[[nodiscard]] Surface box_surface(const Box& box);

/// Closed, and facing outward, with `rings` bands from pole to pole and its corners on the sphere.
[[nodiscard]] Surface sphere_surface(const Sphere& sphere, int rings = 16);

/// Adds the triangles of `part` to `whole`, sharing no position.
void append(Surface& whole, const Surface& part);

/// Turns a surface inside out.
void flip(Surface& surface);

}  // namespace shatter
