#pragma once

#include <span>

#include "cut/plane/plane_cutter.h"

namespace shatter {

/// What is left of a solid for some regions to be cut from. Most of a detailed mesh is triangles
/// that no plane has touched, and those stay as they are.
struct Stock {
  Piece untouched;  ///< Its positions are those of the faces too.
  std::vector<Edge> edges;
  std::vector<Workpiece::Face> faces;

  [[nodiscard]] std::size_t face_count() const { return untouched.origins.size() + faces.size(); }
};

/// The part of `stock` below all `walls`, capped, to be cut further.
[[nodiscard]] Stock trimmed(const Stock& stock, std::span<const Wall> walls,
                            const CutSettings& settings);

/// The same, triangulated.
[[nodiscard]] Piece cut_out(const Stock& stock, std::span<const Wall> walls,
                            const CutSettings& settings);

}  // namespace shatter
