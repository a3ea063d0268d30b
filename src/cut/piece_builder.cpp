#include "cut/piece_builder.h"

#include "cut/edge_crossings.h"
#include "geometry/compact.h"

namespace shatter {

PieceBuilder::PieceBuilder(const WorkingSurface& work, Index first_crossing, double tolerance)
    : work_(work),
      first_crossing_(first_crossing),
      tolerance_(tolerance),
      same_position_(work.true_positions.size()),
      merged_(work.true_positions.size()) {
  for (const Edge& copy : work.copies) merge(copy.from, copy.to);
}

void PieceBuilder::merge(Index a, Index b) {
  same_position_.join(a, b);
  merged_[a] = merged_[b] = true;
}

void PieceBuilder::add_whole(Index triangle, int times) {
  const auto [a, b, c] = work_.on_grid.triangles[triangle];
  for (int i = 0; i < std::abs(times); ++i) {
    piece_.surface.triangles.push_back(times > 0 ? Triangle{a, b, c} : Triangle{a, c, b});
    piece_.origins.push_back(work_.origins[triangle]);
  }
}

void PieceBuilder::add_part(Index triangle, std::span<const Edge> edges) {
  std::vector<Triangle>& triangles = piece_.surface.triangles;
  const std::size_t first = triangles.size();
  triangulate(work_.on_grid.positions, edges, work_.on_grid.area_vector(triangle), triangles);
  piece_.origins.resize(triangles.size(), work_.origins[triangle]);
  for (std::size_t t = first; t < triangles.size(); ++t) {
    for (std::size_t k = 0; k < 3; ++k) {
      const auto [from, to] = edge_of(triangles[t], k);
      if (std::max(from, to) >= first_crossing_ &&
          length_squared(work_.true_positions[from] - work_.true_positions[to]) <=
              tolerance_ * tolerance_) {
        merge(from, to);
      }
    }
  }
}

Piece PieceBuilder::finish() && {
  std::vector<Triangle>& triangles = piece_.surface.triangles;
  std::vector<Index> changed;
  Index kept = 0;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    Triangle corners = triangles[t];
    const bool moves = merged_[corners[0]] || merged_[corners[1]] || merged_[corners[2]];
    for (Index& corner : corners) corner = same_position_.find(corner);
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
    if (moves) changed.push_back(kept);
    triangles[kept] = corners;
    piece_.origins[kept++] = piece_.origins[t];
  }
  triangles.resize(kept);
  piece_.origins.resize(kept);
  cancel_opposites(triangles, piece_.origins, changed);

  piece_.surface.positions = work_.true_positions;
  drop_unused_positions(piece_.surface);
  return std::move(piece_);
}

}  // namespace shatter
