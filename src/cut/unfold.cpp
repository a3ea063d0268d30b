// Where a solid's faces nearly coincide, as after a union, the outline of a cut can cross itself by
// a ten-millionth, and ear clipping then folds a large part of the face over. This is snap rounding
// with no new points: an edge is led through each corner that is within a gap of it, and the sliver
// between its old and its new course becomes a triangle, so the boundary stays as it was.

#include "cut/unfold.h"

#include <algorithm>
#include <map>

#include "geometry/disjoint_sets.h"
#include "geometry/edges.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// Of a face's area. Less than this is what the slivers along any outline come to.
constexpr double harmless_fold = 1e-6;

/// Leading an edge through one corner can bring it near another.
constexpr int most_rounds = 4;

struct FaceArea {
  double whole = 0, folded = 0;
};

FaceArea face_area(std::span<const Vec3> positions, std::span<const Triangle> triangles,
                   const Vec3& normal) {
  FaceArea area;
  for (const auto& [a, b, c] : triangles) {
    const double own = dot(double_area_vector(positions[a], positions[b], positions[c]), normal);
    area.whole += std::abs(own);
    area.folded += std::max(-own, 0.0);
  }
  return area;
}

/// An outline on its way to having no corner within `gap` of another, or of an edge.
class Snapper {
 public:
  Snapper(std::span<const Vec3> positions, std::span<const Edge> edges, double gap)
      : positions_(positions), edges_(edges.begin(), edges.end()), gap_(gap) {}

  std::vector<Triangle> fill(const Vec3& normal) && {
    merge_close_corners();
    for (int round = 0; round < most_rounds && lead_through_close_corners(); ++round) {
    }
    triangulate(positions_, edges_, normal, triangles_);
    return std::move(triangles_);
  }

 private:
  void find_corners() {
    corners_.clear();
    for (const Edge& edge : edges_) corners_.push_back(edge.from);
    std::ranges::sort(corners_);
    corners_.erase(std::unique(corners_.begin(), corners_.end()), corners_.end());
    std::vector<Box> boxes;
    for (const Index corner : corners_) boxes.push_back({positions_[corner], positions_[corner]});
    bvh_ = Bvh(boxes);
  }

  void add_sliver(const Triangle& sliver) {
    if (!is_pinched(sliver)) triangles_.push_back(sliver);
  }

  void cancel_opposite_edges() {
    std::map<std::pair<Index, Index>, int> net;
    for (const auto& [from, to] : edges_) {
      if (from != to) net[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    edges_.clear();
    for (const auto& [ends, count] : net) {
      const auto& [low, high] = ends;
      edges_.insert(edges_.end(), std::abs(count), count > 0 ? Edge{low, high} : Edge{high, low});
    }
  }

  void merge_close_corners() {
    find_corners();
    DisjointSets sets(corners_.size());
    for (Index i = 0; i < corners_.size(); ++i) {
      const Vec3& point = positions_[corners_[i]];
      bvh_.near(Box{point, point}.padded(gap_), [&](Index other) {
        if (distance(point, positions_[corners_[other]]) <= gap_) sets.join(i, other);
      });
    }
    const auto merged = [&](Index corner) {
      const auto place = std::ranges::lower_bound(corners_, corner) - corners_.begin();
      return corners_[sets.find(static_cast<Index>(place))];
    };
    for (Edge& edge : edges_) {
      const Edge moved{merged(edge.from), merged(edge.to)};
      add_sliver({edge.from, edge.to, moved.to});
      add_sliver({edge.from, moved.to, moved.from});
      edge = moved;
    }
    cancel_opposite_edges();
  }

  /// Returns whether any edge changed.
  bool lead_through_close_corners() {
    find_corners();
    const std::vector<Edge> before = std::exchange(edges_, {});
    std::vector<std::pair<double, Index>> stops;
    for (const Edge& edge : before) {
      const std::array<Vec3, 2> ends{positions_[edge.from], positions_[edge.to]};
      const Vec3 span = ends[1] - ends[0];
      stops.clear();
      bvh_.near(bounds_of(ends).padded(gap_), [&](Index i) {
        if (corners_[i] == edge.from || corners_[i] == edge.to) return;
        const Vec3 offset = positions_[corners_[i]] - ends[0];
        const double t = dot(offset, span) / length_squared(span);
        if (t > 0 && t < 1 && length(offset - span * t) <= gap_ / 2)
          stops.emplace_back(t, corners_[i]);
      });
      std::ranges::sort(stops);
      Index from = edge.from;
      for (const auto& [t, stop] : stops) {
        add_sliver({from, edge.to, stop});
        edges_.push_back({std::exchange(from, stop), stop});
      }
      edges_.push_back({from, edge.to});
    }
    const bool changed = edges_.size() > before.size();
    cancel_opposite_edges();
    return changed;
  }

  std::span<const Vec3> positions_;
  std::vector<Edge> edges_;
  double gap_;
  std::vector<Triangle> triangles_;
  std::vector<Index> corners_;  ///< Sorted.
  Bvh bvh_;                     ///< Over the corners.
};

}  // namespace

void unfold(std::span<const Vec3> positions, std::span<const Edge> edges, const Vec3& normal,
            std::vector<Triangle>& triangles, std::size_t first) {
  FaceArea best = face_area(positions, std::span(triangles).subspan(first), normal);
  if (best.folded <= harmless_fold * best.whole) return;
  Box box;
  for (const Edge& edge : edges) box.add(positions[edge.from]);
  // The face itself may be no more than a sliver, which snapping cannot improve.
  const double square = length(normal) * box.size() * box.size();
  for (const double share : {1e-8, 1e-6, 1e-5, 1e-4}) {
    if (best.folded <= 10 * share * square) return;
    const std::vector<Triangle> other = Snapper(positions, edges, share * box.size()).fill(normal);
    const FaceArea area = face_area(positions, other, normal);
    if (area.folded >= best.folded / 2) continue;
    best = area;
    triangles.resize(first);
    triangles.insert(triangles.end(), other.begin(), other.end());
  }
}

}  // namespace shatter
