// Quickhull (Barber, Dobkin and Huhdanpaa, 1996), stopped early. Bullet's hull computer is exact,
// and so it can neither stop at a vertex limit nor keep up with thousands of dense shards.

#include "geometry/convex_hull.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/box.h"
#include "geometry/plane.h"
#include "geometry/polygon/triangulate.h"

namespace shatter {
namespace {

/// As a share of their size, the least thickness that points are given.
constexpr double least_thickness = 0.004;

template <typename Measure>
Index greatest_by(std::span<const Vec3> points, Measure measure) {
  Index best = 0;
  double most = -infinity;
  for (Index i = 0; i < points.size(); ++i) {
    const double value = measure(points[i]);
    if (value > most) {
      most = value;
      best = i;
    }
  }
  return best;
}

class HullBuilder {
 public:
  /// The fourth of `corners` lies below the first three.
  HullBuilder(std::span<const Vec3> points, const std::array<Index, 4>& corners, double tolerance)
      : points_(points), tolerance_(tolerance), next_(points.size()), loose_(points.size()) {
    const auto [a, b, c, d] = corners;
    faces_.reserve(64);
    for (const Triangle& face : {Triangle{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}) {
      add_face(face);
    }
    std::iota(loose_.begin(), loose_.end(), Index{0});
    assign_loose(0);
  }

  /// Adds the farthest point. Returns false if all are within the tolerance.
  bool grow() {
    const Face& top = *std::ranges::max_element(faces_, {}, &Face::height);
    if (top.farthest == no_index) return false;
    const Index apex = top.farthest;
    remove_faces_under(apex);
    const std::size_t first_new = faces_.size();
    for (const Edge& edge : rim_) add_face({edge.from, edge.to, apex});
    assign_loose(first_new);
    return true;
  }

  Surface finish() {
    Surface hull;
    hull.triangles.reserve(faces_.size());
    hull.positions.reserve(faces_.size() / 2 + 2);
    std::ranges::fill(next_, no_index);
    for (const Face& face : faces_) {
      Triangle triangle = face.corners;
      for (Index& corner : triangle) {
        if (next_[corner] == no_index) {
          next_[corner] = count_of(hull.positions);
          hull.positions.push_back(points_[corner]);
        }
        corner = next_[corner];
      }
      hull.triangles.push_back(triangle);
    }
    return hull;
  }

 private:
  struct Face {
    Plane plane;
    Triangle corners{};
    Index outside = no_index;  ///< The first of a list of points, linked by `next_`.
    Index farthest = no_index;
    double height = 0;
  };

  void add_face(const Triangle& corners) {
    const Vec3& a = points_[corners[0]];
    const Vec3 normal = normalized(double_area_vector(a, points_[corners[1]], points_[corners[2]]));
    faces_.push_back({plane_through(a, normal), corners});
  }

  void remove_faces_under(Index apex) {
    rim_.clear();
    for (std::size_t i = faces_.size(); i-- > 0;) {
      const Face& face = faces_[i];
      if (face.plane.height_of(points_[apex]) <= tolerance_ * 1e-6) continue;
      for (Index p = face.outside; p != no_index; p = next_[p]) {
        if (p != apex) loose_.push_back(p);
      }
      for (std::size_t k = 0; k < 3; ++k) toggle({face.corners[k], face.corners[(k + 1) % 3]});
      faces_[i] = faces_.back();
      faces_.pop_back();
    }
  }

  void toggle(const Edge& edge) {
    for (Edge& other : rim_) {
      if (other.from != edge.to || other.to != edge.from) continue;
      other = rim_.back();
      rim_.pop_back();
      return;
    }
    rim_.push_back(edge);
  }

  void assign_loose(std::size_t first_face) {
    for (const Index point : loose_) {
      Face* best = nullptr;
      double most = tolerance_;
      for (Face& face : std::span(faces_).subspan(first_face)) {
        const double height = face.plane.height_of(points_[point]);
        best = height > most ? &face : best;
        most = std::max(most, height);
      }
      if (best == nullptr) continue;
      next_[point] = std::exchange(best->outside, point);
      if (most > best->height) {
        best->height = most;
        best->farthest = point;
      }
    }
    loose_.clear();
  }

  std::span<const Vec3> points_;
  double tolerance_;
  std::vector<Face> faces_;
  std::vector<Index> next_, loose_;
  std::vector<Edge> rim_;
};

std::vector<Vec3> thickened(std::span<const Vec3> points, const Vec3& offset) {
  std::vector<Vec3> both_sides;
  for (const Vec3& point : points) {
    both_sides.push_back(point + offset);
    both_sides.push_back(point - offset);
  }
  return both_sides;
}

}  // namespace

Surface convex_hull(std::span<const Vec3> points, double tolerance, Index max_vertices) {
  if (points.empty()) return {};
  const auto farthest_from = [&](const Vec3& from) {
    return greatest_by(points, [&](const Vec3& p) { return length_squared(p - from); });
  };
  const Index a = farthest_from(points[0]);
  Index b = farthest_from(points[a]);
  const Vec3 origin = points[a];
  const double size = distance(origin, points[b]);
  const double speck = 1e-10 * length(origin) + 1e-30;
  const auto retry = [&](const Vec3& offset) {
    return convex_hull(thickened(points, offset), tolerance, max_vertices);
  };
  if (size < speck) return retry({speck, 0, 0});

  const double thin = least_thickness * size / 2;
  const Vec3 along = (points[b] - origin) / size;
  Index c =
      greatest_by(points, [&](const Vec3& p) { return length_squared(cross(along, p - origin)); });
  const Vec3 across = cross(along, points[c] - origin);
  if (length(across) < thin / 4) return retry(tangents_of(along).u * thin);

  const Plane base = plane_through(origin, normalized(across));
  const Index d = greatest_by(points, [&](const Vec3& p) { return std::abs(base.height_of(p)); });
  const double height = base.height_of(points[d]);
  if (std::abs(height) < thin / 4) return retry(base.normal * thin);
  if (height > 0) std::swap(b, c);

  HullBuilder builder(points, {a, b, c, d}, std::min(tolerance * size, std::abs(height) / 8));
  for (Index count = 4; count < max_vertices && builder.grow();) ++count;
  return builder.finish();
}

}  // namespace shatter
