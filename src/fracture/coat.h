#pragma once

#include <optional>
#include <span>

#include "scene/shards.h"

namespace shatter {

/// The outer layer of a part's objects, as a part of its own.
struct Coat {
  Index under = 0, part = 0;  ///< In Fracture::parts.
  double depth = 0;           ///< m
  std::optional<Vec3> side;   ///< If set, only the faces that look this way have it.
};

/// Splits each coated object into its core and its coat, which becomes a new object of the same
/// name. Faces that lie within `gap` of another object, or on the model's lowest level, stay bare,
/// so that no coat carries a load. `objects` are the closed surfaces that the fracture's objects
/// had before any was carved.
void add_coats(Fracture& fracture, std::span<const Coat> coats, std::span<const Surface> objects,
               double gap);

}  // namespace shatter
