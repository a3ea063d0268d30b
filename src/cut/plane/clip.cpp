#include "cut/plane/clip.h"

#include "cut/plane/stock.h"

namespace shatter {

Piece clip(const Piece& piece, std::span<const Wall> walls) {
  if (piece.origins.empty()) return {};
  const CutSettings settings = cut_settings_for(bounds_of(piece.surface.positions));
  return cut_out({piece}, walls, settings);
}

Surface clip(const Surface& closed, const Plane& plane) {
  return clip(as_piece(closed), std::array{Wall{plane}}).surface;
}

Surface clip(const Surface& closed, const Box& box) {
  std::vector<Wall> sides;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Vec3 normal;
    normal[axis] = 1;
    sides.push_back({{normal, box.max[axis]}});
    sides.push_back({{-normal, -box.min[axis]}});
  }
  return clip(as_piece(closed), sides).surface;
}

Piece as_piece(Surface surface) {
  Piece piece{std::move(surface), {}};
  piece.origins.resize(piece.surface.triangles.size());
  for (Index t = 0; t < piece.origins.size(); ++t) piece.origins[t] = Origin::from_source(t);
  return piece;
}

}  // namespace shatter
