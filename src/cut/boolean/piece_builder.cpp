#include "cut/boolean/piece_builder.h"

#include <algorithm>
#include <map>

#include "cut/unfold.h"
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

void PieceBuilder::merge_if_close(Index a, Index b) {
  const Vec3 gap = work_.true_positions[a] - work_.true_positions[b];
  if (std::max(a, b) >= first_crossing_ && length_squared(gap) <= tolerance_ * tolerance_)
    merge(a, b);
}

void PieceBuilder::add_whole(Index triangle, int times) {
  const auto [a, b, c] = work_.on_grid.triangles[triangle];
  for (int i = 0; i < std::abs(times); ++i) {
    piece_.surface.triangles.push_back(times > 0 ? Triangle{a, b, c} : Triangle{a, c, b});
    piece_.origins.push_back(work_.origins[triangle]);
  }
}

void PieceBuilder::add_part(Index triangle, std::span<const Edge> edges) {
  if (edges.empty()) return;
  const Vec3 normal = work_.on_grid.area_vector(triangle);
  face_.clear();
  triangulate(work_.on_grid.positions, edges, normal, face_);
  if (const double folded = folded_area(face_, normal); folded > 0) {
    std::vector<Triangle> second_try;
    triangulate(work_.true_positions, merged_boundary(edges), normal, second_try);
    if (folded_area(second_try, normal) < folded) face_.swap(second_try);
    if (folded_area(face_, normal) > 0)
      unfold(work_.true_positions, merged_boundary(edges), normal, face_);
  }
  for (const Triangle& corners : face_) {
    piece_.surface.triangles.push_back(corners);
    piece_.origins.push_back(work_.origins[triangle]);
    for (std::size_t k = 0; k < 3; ++k) merge_if_close(corners[k], corners[(k + 1) % 3]);
  }
}

double PieceBuilder::folded_area(std::span<const Triangle> triangles, const Vec3& normal) const {
  const std::vector<Vec3>& at = work_.true_positions;
  double folded = 0;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 area = double_area_vector(at[a], at[b], at[c]);
    if (dot(area, normal) < 0) folded += length(area);
  }
  return folded > tolerance_ * tolerance_ ? folded : 0;
}

std::vector<Edge> PieceBuilder::merged_boundary(std::span<const Edge> edges) {
  constexpr Vec3 sweep{0.48, 0.6, 0.64};
  std::vector<std::pair<double, Index>> order;
  for (const Edge& edge : edges) {
    order.emplace_back(dot(sweep, work_.true_positions[edge.from]), edge.from);
  }
  std::ranges::sort(order);
  for (auto a = order.begin(); a != order.end(); ++a) {
    for (auto b = a + 1; b != order.end() && b->first - a->first <= tolerance_; ++b) {
      merge_if_close(a->second, b->second);
    }
  }
  std::map<std::pair<Index, Index>, int> net;
  for (const Edge& edge : edges) {
    const Index from = same_position_.find(edge.from);
    const Index to = same_position_.find(edge.to);
    if (from != to) net[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  std::vector<Edge> boundary;
  for (const auto& [ends, count] : net) {
    boundary.insert(boundary.end(), std::abs(count),
                    count > 0 ? Edge{ends.first, ends.second} : Edge{ends.second, ends.first});
  }
  return boundary;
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
