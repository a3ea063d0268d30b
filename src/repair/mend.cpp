#include "repair/mend.h"

#include <algorithm>
#include <array>
#include <map>

#include "geometry/mesh_edits.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

constexpr double widest_junction = 1e-3;    ///< Of the size: how far off the edge a point may be.
constexpr double junction_per_edge = 5e-3;  ///< The same, of the edge's length.
constexpr double along_cosine = 0.995;

/// An open edge, seen from one of its ends.
struct OpenEnd {
  Index at = 0, other = 0;
};

/// The positions to put into each side of a triangle, from its tail to its head.
using SideSplits = std::array<std::vector<Index>, 3>;

class JunctionFinder {
 public:
  JunctionFinder(const Surface& surface, const Edges& edges, double size)
      : surface_(surface), size_(size) {
    std::vector<Box> boxes;
    for (Index edge = 0; edge < edges.count(); ++edge) {
      if (!edges.is_open(edge)) continue;
      const Index from = tail_of(surface, edges.sides(edge)[0]);
      const Index to = head_of(surface, edges.sides(edge)[0]);
      ends_.push_back({from, to});
      ends_.push_back({to, from});
      for (const Index end : {from, to})
        boxes.push_back({surface.positions[end], surface.positions[end]});
    }
    bvh_ = Bvh(boxes);
  }

  /// In order from `from` to `to`.
  [[nodiscard]] std::vector<Index> along(Index from, Index to) const {
    const Vec3& start = surface_.positions[from];
    const double span = distance(start, surface_.positions[to]);
    const Vec3 direction = normalized(surface_.positions[to] - start);
    const double gap = std::min(widest_junction * size_, junction_per_edge * span);
    const Box reach = bounds_of(std::array{start, surface_.positions[to]}).padded(gap);
    const auto is_near = [&](const Box& box) {
      return box.overlaps(reach) &&
             length(cross(box.centre() - start, direction)) <= length(box.extent()) / 2 + gap;
    };
    std::vector<std::pair<double, Index>> found;
    bvh_.walk(is_near, [&](Index i) {
      const Vec3& point = surface_.positions[ends_[i].at];
      const double t = dot(point - start, direction);
      const double off = length(cross(point - start, direction));
      const Vec3 onward = normalized(surface_.positions[ends_[i].other] - point);
      if (ends_[i].at != to && off <= gap && std::min(t, span - t) > 4 * off &&
          std::abs(dot(onward, direction)) > along_cosine) {
        found.emplace_back(t, ends_[i].at);
      }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<Index> points;
    points.reserve(found.size());
    for (const auto& [t, point] : found) points.push_back(point);
    return points;
  }

 private:
  const Surface& surface_;
  double size_;
  std::vector<OpenEnd> ends_;
  Bvh bvh_;
};

/// Halves the triangle at the middle point of its most divided side, until no point is left.
void split_at_points(const Triangle& corners, const std::array<std::span<const Index>, 3>& points,
                     std::vector<Triangle>& pieces) {
  std::size_t k = 0;
  for (const std::size_t other : {1, 2}) k = points[other].size() > points[k].size() ? other : k;
  if (points[k].empty()) {
    pieces.push_back(corners);
    return;
  }
  const std::size_t next = (k + 1) % 3;
  const std::size_t last = (k + 2) % 3;
  const std::size_t middle = points[k].size() / 2;
  const Index point = points[k][middle];
  split_at_points({corners[k], point, corners[last]}, {points[k].first(middle), {}, points[last]},
                  pieces);
  split_at_points({point, corners[next], corners[last]},
                  {points[k].subspan(middle + 1), points[next], {}}, pieces);
}

}  // namespace

std::size_t mend_t_junctions(Mesh& mesh, const Edges& edges, double size) {
  if (edges.open_count() == 0) return 0;
  const Surface& surface = mesh.surface;
  const JunctionFinder finder(surface, edges, size);
  std::map<Index, SideSplits> splits;
  std::size_t junctions = 0;
  for (Index edge = 0; edge < edges.count(); ++edge) {
    if (!edges.is_open(edge)) continue;
    const auto sides = edges.sides(edge);
    const Index from = tail_of(surface, sides[0]);
    std::vector<Index> points = finder.along(from, head_of(surface, sides[0]));
    for (const Index side : sides) std::erase(points, apex_of(surface, side));
    if (points.empty()) continue;
    junctions += points.size();
    for (const Index side : sides) {
      std::vector<Index>& own = splits[side / 3][side % 3] = points;
      if (tail_of(surface, side) != from) std::reverse(own.begin(), own.end());
    }
  }
  if (junctions == 0) return 0;

  const Index count = count_of(surface.triangles);
  std::vector<Index> kept;
  std::vector<Triangle> pieces;
  for (Index t = 0; t < count; ++t) {
    const auto split = splits.find(t);
    if (split == splits.end()) {
      kept.push_back(t);
      continue;
    }
    pieces.clear();
    const auto& [a, b, c] = split->second;
    split_at_points(surface.triangles[t], {a, b, c}, pieces);
    for (const Triangle& piece : pieces) {
      if (is_pinched(piece)) continue;  // A point may lie along two sides of a needle.
      kept.push_back(count_of(surface.triangles));
      add_triangle_like(mesh, piece, mesh, t);
    }
  }
  keep_triangles(mesh, kept);
  return junctions;
}

}  // namespace shatter
