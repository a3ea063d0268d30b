#pragma once

#include <optional>
#include <string>

#include "geometry/shapes.h"
#include "read/read_mesh.h"

namespace shatter {

/// An empty or an object of a model, as a place that a recipe can name.
struct Marker {
  Vec3 at;  ///< An empty's origin, or the middle of an object's bounds.

  /// An object's faces. For an empty, the cube that reaches one of its own units each way.
  Surface surface;

  double radius = 0;  ///< Half the longest side of that, before it was turned.
};

/// Nothing if `file` has no such name. Throws a request error if several empties have it.
[[nodiscard]] std::optional<Marker> find_marker(const MeshFile& file, const std::string& name);

/// Such as `it has "a" and "b"`, with the empties first.
[[nodiscard]] std::string marker_choices(const MeshFile& file);

}  // namespace shatter
