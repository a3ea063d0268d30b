// GJK (Gilbert, Johnson and Keerthi, 1988), started from the simplex of the step before.

#include "physics/collision/distance.h"

#include <algorithm>

namespace shatter {
namespace {

/// Of the smaller hull's size. Vertices are floats, so nothing much finer can be told.
constexpr double gjk_tolerance = 1e-5;

/// Hulls of 40 vertices need under ten. The limit ends a cycle that rounding has caused.
constexpr int most_gjk_rounds = 24;

/// A point of the first core less a point of the second.
struct SimplexCorner {
  Vec3 point;
  Index a = 0, b = 0;
  double weight = 1;
};

/// Keeps only the corners that its point nearest to the origin is made of.
class Simplex {
 public:
  [[nodiscard]] std::span<const SimplexCorner> corners() const { return {corners_.data(), count_}; }

  [[nodiscard]] bool has(Index a, Index b) const {
    return std::ranges::any_of(corners(),
                               [&](const SimplexCorner& c) { return c.a == a && c.b == b; });
  }

  void add(const SimplexCorner& corner) { corners_[count_++] = corner; }

  /// The nearest point, which is exactly the origin if that is inside.
  Vec3 reduce() {
    if (count_ == 2) return keep_edge(0, 1);
    if (count_ == 3) return reduce_triangle();
    if (count_ == 4) return reduce_tetrahedron();
    return keep_corner(0);
  }

 private:
  Vec3 keep_corner(std::size_t i) {
    corners_[0] = corners_[i];
    corners_[0].weight = 1;
    count_ = 1;
    return corners_[0].point;
  }

  /// `i` is below `j`.
  Vec3 keep_edge(std::size_t i, std::size_t j) {
    const Vec3 edge = corners_[j].point - corners_[i].point;
    const double along = -dot(corners_[i].point, edge);
    const double whole = length_squared(edge);
    if (along <= 0) return keep_corner(i);
    if (along >= whole) return keep_corner(j);
    corners_[0] = corners_[i];
    corners_[1] = corners_[j];
    corners_[1].weight = along / whole;
    corners_[0].weight = 1 - corners_[1].weight;
    count_ = 2;
    return corners_[0].point + edge * corners_[1].weight;
  }

  Vec3 reduce_triangle() {
    const Vec3 a = corners_[0].point;
    const Vec3 ab = corners_[1].point - a;
    const Vec3 ac = corners_[2].point - a;
    const double bb = dot(ab, ab), bc = dot(ab, ac), cc = dot(ac, ac);
    const double on_ab = -dot(a, ab), on_ac = -dot(a, ac);
    const double whole = bb * cc - bc * bc;
    const double v = cc * on_ab - bc * on_ac;
    const double w = bb * on_ac - bc * on_ab;
    if (w <= 0 && on_ab > 0 && on_ab < bb) return keep_edge(0, 1);
    if (v <= 0 && on_ac > 0 && on_ac < cc) return keep_edge(0, 2);
    if (on_ab <= 0 && on_ac <= 0) return keep_corner(0);
    if (v <= 0 || w <= 0 || v + w >= whole) return keep_edge(1, 2);
    corners_[1].weight = v / whole;
    corners_[2].weight = w / whole;
    corners_[0].weight = 1 - corners_[1].weight - corners_[2].weight;
    return a + ab * corners_[1].weight + ac * corners_[2].weight;
  }

  /// The newest corner came nearer, so only the three faces around it can hold the answer.
  Vec3 reduce_tetrahedron() {
    const std::array<SimplexCorner, 4> all = corners_;
    Simplex best;
    Vec3 nearest;
    double least = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t j = (i + 1) % 3;
      const Vec3& apex = all[3].point;
      const Vec3 normal = double_area_vector(apex, all[i].point, all[j].point);
      if (dot(normal, apex) * dot(normal, all[(i + 2) % 3].point - apex) < 0) continue;
      corners_ = {all[i], all[j], all[3]};
      count_ = 3;
      const Vec3 point = reduce_triangle();
      if (length_squared(point) >= least) continue;
      least = length_squared(point);
      nearest = point;
      best = *this;
    }
    *this = best;
    return nearest;
  }

  std::array<SimplexCorner, 4> corners_;
  std::size_t count_ = 0;
};

}  // namespace

Separation separation(const HullPairView& pair, double limit, SimplexCache& cache) {
  const auto corner_of = [&](Index a, Index b) {
    return SimplexCorner{pair.a.vertex(a) - pair.turn * pair.b.vertex(b) - pair.offset, a, b};
  };
  const Mat3 to_b = transposed(pair.turn);
  const auto corner_against = [&](const Vec3& direction) {
    return corner_of(pair.a.support(-direction), pair.b.support(to_b * direction));
  };

  Simplex simplex;
  for (std::size_t i = 0; i < cache.count; ++i) simplex.add(corner_of(cache.a[i], cache.b[i]));
  if (cache.count == 0) simplex.add(corner_against(-pair.offset));
  Vec3 nearest = simplex.reduce();

  const double touching = gjk_tolerance * std::min(pair.a.size(), pair.b.size());
  Separation found;
  for (int round = 0;; ++round) {
    const double gap = length(nearest);
    if (gap <= touching) {
      cache.count = 0;
      return penetration(pair);
    }
    found.normal = nearest * (1 / gap);
    const SimplexCorner next = corner_against(found.normal);
    found.distance = dot(next.point, found.normal);
    if (found.distance > limit) break;
    if (gap - found.distance <= touching || simplex.has(next.a, next.b) ||
        round == most_gjk_rounds) {
      found.distance = gap;
      break;
    }
    const Simplex before = simplex;
    simplex.add(next);
    nearest = simplex.reduce();
    // Rounding can pass off a corner as nearer, above all on a long edge. The tetrahedron is then
    // flat, and which of its faces is kept is chance.
    if (length_squared(nearest) >= gap * gap) {
      simplex = before;
      found.distance = gap;
      break;
    }
  }

  cache.count = 0;
  for (const SimplexCorner& corner : simplex.corners()) {
    found.on_a += pair.a.vertex(corner.a) * corner.weight;
    found.on_b += pair.b.vertex(corner.b) * corner.weight;
    cache.a[cache.count] = static_cast<std::uint8_t>(corner.a);
    cache.b[cache.count++] = static_cast<std::uint8_t>(corner.b);
  }
  return found;
}

}  // namespace shatter
