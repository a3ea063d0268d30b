// Each position is classified once as below, on or above the plane, and everything else follows
// from those labels, so the result is closed whatever rounding does. Each face keeps its edges that
// reach below the plane and is closed again along the cut line. The cap is the reverse of what is
// then left unmatched in the plane.

#include "cut/plane/plane_cutter.h"

#include <algorithm>

namespace shatter {
namespace {

/// Bits, so that the labels of a face can be combined.
enum Side : unsigned { below = 1, on = 2, above = 4 };

class PlaneCutter {
 public:
  void cut(Workpiece& work, const Wall& wall, const CutSettings& settings) {
    work_ = &work;
    if (marks_.size() < work.positions.size()) marks_.resize(2 * work.positions.size());
    const unsigned sides = classify(wall.plane, settings);
    if ((sides & above) == 0 && (settings.caps || (sides & on) == 0)) return;
    if ((sides & below) == 0 && (settings.caps || (sides & on) == 0)) {
      work.faces.clear();
      work.live.clear();
      return;
    }
    Index* kept = work.live.begin();
    for (const Index position : work.live) {
      *kept = position;
      kept += marks_[position].side != above ? 1 : 0;
    }
    work.live.end_at(kept);

    splits_.clear();
    cap_.clear();
    if ((sides & on) != 0) {
      cut_faces<true>(wall.plane);
      cancel_opposite_cap_edges();
    } else {
      cut_faces<false>(wall.plane);
    }
    if (settings.caps && cap_.size() >= 3) {
      std::ranges::copy(cap_, work.add_face(Origin::from_facet(wall.facet), cap_.size()));
    }
  }

 private:
  struct Mark {
    double height = 0;
    unsigned side = 0;
    Index first_split = no_index;  ///< Of the edges from here to a position above.
  };

  struct Split {
    Index upper = 0, position = 0, next = 0;
  };

  /// Where a face's outline reaches the plane (+1), leaves it (-1) or only runs along it (0).
  struct Touch {
    Index position = 0;
    int balance = 0;
  };

  /// Labels the live positions, and returns the labels that occur.
  unsigned classify(const Plane plane, const CutSettings& settings) {
    const Vec3* positions = work_->positions.data();
    Mark* marks = marks_.data();
    unsigned sides = 0;
    double least = infinity;
    for (const Index position : work_->live) {
      const double height = plane.height_of(positions[position]);
      const unsigned side = 1 + 3 * static_cast<unsigned>(height > 0);
      marks[position] = {height, side, no_index};
      sides |= side;
      least = std::min(least, std::abs(height));
    }
    if (least > settings.coplanar_tolerance) return sides;

    const auto is_close = [&](Index i) {
      return std::abs(marks[i].height) <= settings.coplanar_tolerance;
    };
    const bool aligned = std::ranges::count_if(work_->live, is_close) > 1;
    const double tolerance = aligned ? settings.coplanar_tolerance : settings.tolerance;
    sides = 0;
    for (const Index position : work_->live) {
      if (std::abs(marks[position].height) <= tolerance) marks[position].side = on;
      sides |= marks[position].side;
    }
    return sides;
  }

  template <bool SomeAreOn>
  void cut_faces(const Plane& plane) {
    Buffer<Workpiece::Face>& faces = work_->faces;
    Workpiece::Face* kept = faces.begin();
    for (Workpiece::Face face : faces) {
      const Edge* edges = work_->edges.data();
      const Mark* marks = marks_.data();
      unsigned sides = marks[edges[face.begin].from].side | marks[edges[face.begin + 1].from].side |
                       marks[edges[face.begin + 2].from].side;
      for (Index i = face.begin + 3; i < face.end; ++i) sides |= marks[edges[i].from].side;

      if ((sides & above) != 0) {
        if ((sides & below) == 0) continue;
        if (SomeAreOn || !split_in_two(face)) split_face(face);
        if (face.end - face.begin < 3) continue;
      } else if (SomeAreOn && sides != below) {
        if (sides == on && !faces_along(face, plane.normal)) continue;
        for (const Edge& edge : work_->edges_of(face)) {
          if ((marks[edge.from].side & marks[edge.to].side) == on)
            *cap_.grow(1) = {edge.to, edge.from};
        }
      }
      *kept++ = face;
    }
    faces.end_at(kept);
  }

  [[nodiscard]] bool faces_along(const Workpiece::Face& face, const Vec3& normal) const {
    return dot(enclosed_area_vector(work_->positions, work_->edges_of(face)), normal) > 0;
  }

  /// The position where an edge crosses the plane; both of its faces get the same one.
  Index crossing(Index lower, Index upper) {
    Mark& mark = marks_[lower];
    for (Index i = mark.first_split; i != no_index; i = splits_[i].next) {
      if (splits_[i].upper == upper) return splits_[i].position;
    }
    const Index position = count_of(work_->positions);
    const double t = mark.height / (mark.height - marks_[upper].height);
    const Vec3 point = lerp(work_->positions[lower], work_->positions[upper], t);
    *work_->positions.grow(1) = point;
    *work_->live.grow(1) = position;
    *splits_.grow(1) = {upper, position, mark.first_split};
    mark.first_split = count_of(splits_) - 1;
    return position;
  }

  /// split_face() for an outline that passes through the plane just twice, as nearly all do. It has
  /// no branch that depends on the edges. Returns false, with nothing changed, for any other.
  bool split_in_two(Workpiece::Face& face) {
    Buffer<Edge>& edges = work_->edges;
    Edge* const first = edges.grow(face.end - face.begin + 1);
    const Mark* const marks = marks_.data();
    Index count = 0;
    Index leaving = 0;
    Index returning = 0;
    Index exits = 0;
    for (const Edge edge : work_->edges_of(face)) {
      const Index from_below = marks[edge.from].side & below;
      const Index to_below = marks[edge.to].side & below;
      first[count] = edge;
      leaving += count * (from_below & ~to_below);
      returning += count * (to_below & ~from_below);
      exits += from_below & ~to_below;
      count += from_below | to_below;
    }
    if (exits != 1) {
      edges.end_at(first);
      return false;
    }
    const Index out = first[leaving].to = crossing(first[leaving].from, first[leaving].to);
    const Index in = first[returning].from = crossing(first[returning].to, first[returning].from);
    if (out != in) {
      first[count++] = {out, in};
      *cap_.grow(1) = {in, out};
    }
    edges.end_at(first + count);
    face.end = count_of(edges);
    face.begin = face.end - count;
    return true;
  }

  /// Writes the kept part of `face` at the end of the edges, and points it there.
  void split_face(Workpiece::Face& face) {
    Buffer<Edge>& edges = work_->edges;
    const Index begin = count_of(edges);
    touches_.clear();
    for (Index i = face.begin; i < face.end; ++i) {
      Edge edge = edges[i];
      const unsigned from = marks_[edge.from].side;
      const unsigned to = marks_[edge.to].side;
      if (((from | to) & below) == 0) {
        if (from == on) touches_.push_back({edge.from, 0});
        continue;
      }
      if (to != below) {
        if (to == above) edge.to = crossing(edge.from, edge.to);
        touches_.push_back({edge.to, 1});
      } else if (from != below) {
        if (from == above) edge.from = crossing(edge.to, edge.from);
        touches_.push_back({edge.from, -1});
      }
      *edges.grow(1) = edge;
    }
    close_along_cut_line();
    face.begin = begin;
    face.end = count_of(edges);
  }

  void close_along_cut_line() {
    if (touches_.size() > 2) sort_touches();
    int open = 0;
    for (std::size_t i = 0; i + 1 < touches_.size(); ++i) {
      open += touches_[i].balance;
      Edge edge{touches_[i].position, touches_[i + 1].position};
      if (edge.from == edge.to) continue;
      if (open < 0) std::swap(edge.from, edge.to);
      for (int n = std::abs(open); n > 0; --n) {
        *work_->edges.grow(1) = edge;
        *cap_.grow(1) = {edge.to, edge.from};
      }
    }
  }

  void sort_touches() {
    const Buffer<Vec3>& positions = work_->positions;
    Box box;
    for (const Touch& touch : touches_) box.add(positions[touch.position]);
    const std::size_t axis = max_axis(box.extent());
    std::ranges::sort(touches_, [&](const Touch& a, const Touch& b) {
      return std::pair(positions[a.position][axis], a.position) <
             std::pair(positions[b.position][axis], b.position);
    });
  }

  /// An edge in the plane with a kept face on both sides is no part of the cap.
  void cancel_opposite_cap_edges() {
    const auto ends = [](const Edge& edge) -> std::pair<Index, Index> {
      return std::minmax(edge.from, edge.to);
    };
    std::ranges::sort(cap_, {}, ends);
    std::size_t kept = 0;
    for (const Edge edge : cap_) {
      if (kept > 0 && cap_[kept - 1].from == edge.to && cap_[kept - 1].to == edge.from) {
        --kept;
      } else if (edge.from != edge.to) {
        cap_[kept++] = edge;
      }
    }
    cap_.end_at(cap_.begin() + kept);
  }

  Workpiece* work_ = nullptr;
  std::vector<Mark> marks_;
  Buffer<Split> splits_;
  std::vector<Touch> touches_;
  Buffer<Edge> cap_;
};

}  // namespace

CutSettings cut_settings_for(const Box& bounds) {
  const double magnitude = Box{{}, max_each(abs_each(bounds.min), abs_each(bounds.max))}.size();
  const double tolerance = 1e-12 * bounds.size() + 1e-14 * magnitude;
  return {tolerance, std::max(tolerance, 4e-6 * bounds.size())};
}

void cut_away(Workpiece& work, const Wall& wall, const CutSettings& settings) {
  thread_local PlaneCutter cutter;
  cutter.cut(work, wall, settings);
}

}  // namespace shatter
