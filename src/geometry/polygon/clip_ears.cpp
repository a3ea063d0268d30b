#include <algorithm>

#include "base/cancellation.h"
#include "geometry/polygon/rings.h"
#include "geometry/search/bvh.h"
#include "geometry/search/point_bins.h"

namespace shatter {
namespace {

/// Corners lie along curves, so a grid's bins grow crowded as a ring grows.
constexpr std::size_t fewest_for_a_tree = 1000;

double rough_length(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

class EarClipper {
 public:
  void run(Rings& rings, Index start, std::vector<Triangle>& triangles) {
    rings_ = &rings;
    triangles_ = &triangles;
    cursor_ = start;
    shapes_.resize(rings.corners.size());
    remaining_ = 0;
    do {
      ++remaining_;
      cursor_ = rings[cursor_].next;
    } while (cursor_ != start);

    // Each round clips at least one corner. A ring that is stuck time and again crosses itself, and
    // has no right answer, so it is given up in ever larger steps.
    for (Index times_stuck = 0; remaining_ > 3;) {
      if (sweep(rings.tolerance) || clip_flat() || sweep(-rings.tolerance)) continue;
      const Index forced = ++times_stuck < 32 ? 1 : 1 + remaining_ / 8;
      for (Index i = 0; i < forced && remaining_ > 3; ++i) clip(i == 0 ? smallest() : cursor_);
    }
    if (remaining_ == 3) clip(cursor_);
  }

 private:
  enum class Shape : std::uint8_t { convex, reflex, flat, spike, gone };

  [[nodiscard]] const Rings::Corner& corner(Index i) const { return (*rings_)[i]; }
  [[nodiscard]] Vec2 ahead(Index i) const { return corner(corner(i).next).at - corner(i).at; }
  [[nodiscard]] Vec2 behind(Index i) const { return corner(corner(i).previous).at - corner(i).at; }

  [[nodiscard]] Shape shape_of(Index i) const {
    const Vec2 a = ahead(i);
    const Vec2 b = behind(i);
    const double noise = rings_->tolerance * (rough_length(a) + rough_length(b));
    const double turn = cross(a, b);
    if (std::abs(turn) > noise) return turn > 0 ? Shape::convex : Shape::reflex;
    return dot(a, b) < -noise ? Shape::flat : Shape::spike;
  }

  void clip(Index i) {
    const Index before = corner(i).previous;
    const Index after = corner(i).next;
    const Triangle ear{corner(before).position, corner(i).position, corner(after).position};
    if (ear[0] != ear[1] && ear[1] != ear[2] && ear[2] != ear[0]) triangles_->push_back(ear);
    rings_->link(before, after);
    shapes_[i] = Shape::gone;
    --remaining_;
    cursor_ = after;
    for (const Index neighbour : {before, after}) {
      const bool was_convex = shapes_[neighbour] == Shape::convex;
      shapes_[neighbour] = shape_of(neighbour);
      if (was_convex && shapes_[neighbour] != Shape::convex) late_blockers_.push_back(neighbour);
    }
  }

  /// Clips the corners that fold back or repeat a point. They have no area, and would mislead the
  /// test for ears.
  void clip_spikes_at_cursor() {
    while (remaining_ > 3) {
      if (shapes_[cursor_] == Shape::spike) {
        clip(cursor_);
      } else if (shapes_[corner(cursor_).previous] == Shape::spike) {
        clip(corner(cursor_).previous);
      } else {
        return;
      }
    }
  }

  /// Whether no other corner is within `margin` of the triangle at `i`.
  [[nodiscard]] bool is_ear(Index i, double margin) const {
    const Vec2 a = corner(corner(i).previous).at;
    const Vec2 b = corner(i).at;
    const Vec2 c = corner(corner(i).next).at;
    const double near = rings_->tolerance;
    const Vec2 low{std::min({a.x, b.x, c.x}) - near, std::min({a.y, b.y, c.y}) - near};
    const Vec2 high{std::max({a.x, b.x, c.x}) + near, std::max({a.y, b.y, c.y}) + near};
    const auto left_of = [=](Vec2 from, Vec2 to, Vec2 p) {
      return cross(to - from, p - from) >= -margin * rough_length(to - from);
    };
    const auto in_wedge = [&](Vec2 p) { return left_of(a, b, p) && left_of(b, c, p); };
    const auto blocks = [&](Index other) {
      if (shapes_[other] == Shape::convex || shapes_[other] == Shape::gone) return false;
      const Vec2 p = corner(other).at;
      if (p.x < low.x || p.x > high.x || p.y < low.y || p.y > high.y) return false;
      if (!left_of(c, a, p) || !in_wedge(p)) return false;
      if (rough_length(p - a) <= near || rough_length(p - c) <= near) return false;
      // A second visit to the tip blocks it only as the far wall of a corridor with no width.
      return rough_length(p - b) > near ||
             (in_wedge(p + ahead(other)) && in_wedge(p + behind(other)));
    };
    if (std::ranges::any_of(late_blockers_, blocks)) return false;
    if (blockers_.size() < fewest_for_a_tree) {
      return !bins_.any_between(low, high, [&](Index k) { return blocks(blockers_[k]); });
    }
    bool is_blocked = false;
    const auto may_block = [&](const Box& box) {
      const auto reaches = [&](Vec2 from, Vec2 to) {
        return left_of(
            from, to,
            {to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y});
      };
      return !is_blocked && box.overlaps({{low.x, low.y, 0}, {high.x, high.y, 0}}) &&
             reaches(a, b) && reaches(b, c) && reaches(c, a);
    };
    tree_.walk(may_block, [&](Index k) { is_blocked = is_blocked || blocks(blockers_[k]); });
    return !is_blocked;
  }

  void find_blockers() {
    for (Index n = 0; n < remaining_; ++n, cursor_ = corner(cursor_).next) {
      shapes_[cursor_] = shape_of(cursor_);
    }
    for (Index n = remaining_; n > 0; --n, cursor_ = corner(cursor_).next) clip_spikes_at_cursor();
    blockers_.clear();
    for (Index n = 0; n < remaining_; ++n, cursor_ = corner(cursor_).next) {
      if (shapes_[cursor_] != Shape::convex) blockers_.push_back(cursor_);
    }
    if (blockers_.size() < fewest_for_a_tree) {
      bins_.fill(count_of(blockers_), [&](Index k) { return corner(blockers_[k]).at; });
    } else {
      std::vector<Box> points(blockers_.size());
      for (Index k = 0; k < points.size(); ++k) {
        points[k].add(Vec3{corner(blockers_[k]).at.x, corner(blockers_[k]).at.y});
      }
      tree_ = Bvh(points);
    }
    late_blockers_.clear();
  }

  /// Goes round clipping ears until half of the ring is gone or none is found. Skipping a corner
  /// after each keeps the triangles small. Returns whether anything was clipped.
  bool sweep(double margin) {
    const Index before = remaining_;
    find_blockers();
    const Index enough = before > 64 ? before / 2 : 3;
    for (Index misses = 0; remaining_ > enough && misses < remaining_;) {
      if (shapes_[cursor_] != Shape::convex || !is_ear(cursor_, margin)) {
        ++misses;
        cursor_ = corner(cursor_).next;
        continue;
      }
      clip(cursor_);
      clip_spikes_at_cursor();
      if (margin < 0) break;
      // Along a concave stretch the next ear is the neighbour that this one has just made convex.
      const Index behind_cursor = corner(cursor_).previous;
      if (shapes_[corner(cursor_).next] == Shape::convex) {
        cursor_ = corner(cursor_).next;
      } else if (shapes_[cursor_] != Shape::convex) {
        cursor_ = behind_cursor;
      }
      misses = 0;
    }
    return remaining_ < before;
  }

  bool clip_flat() {
    const Index before = remaining_;
    for (Index n = 0; n < before && remaining_ > 3; ++n) {
      if (shapes_[cursor_] == Shape::flat) {
        clip(cursor_);
      } else {
        cursor_ = corner(cursor_).next;
      }
    }
    return remaining_ < before;
  }

  [[nodiscard]] Index smallest() const {
    throw_if_cancelled();
    const auto area = [&](Index i) { return std::abs(cross(ahead(i), behind(i))); };
    Index best = cursor_;
    for (Index i = corner(cursor_).next; i != cursor_; i = corner(i).next) {
      if (area(i) < area(best)) best = i;
    }
    return best;
  }

  Rings* rings_ = nullptr;
  std::vector<Triangle>* triangles_ = nullptr;
  Index cursor_ = 0;
  Index remaining_ = 0;
  std::vector<Shape> shapes_;
  std::vector<Index> blockers_;       ///< The corners that can block an ear.
  PointBins bins_;                    ///< Of those, so that large rings stay quick.
  Bvh tree_;                          ///< In place of the bins, for the largest.
  std::vector<Index> late_blockers_;  ///< Those that have stopped being convex since.
};

}  // namespace

void clip_ears(Rings& rings, Index start, std::vector<Triangle>& triangles) {
  thread_local EarClipper clipper;
  clipper.run(rings, start, triangles);
}

}  // namespace shatter
