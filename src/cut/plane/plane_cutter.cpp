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
    std::size_t kept = 0;
    for (const Index position : work.live) {
      work.live[kept] = position;
      kept += marks_[position].side != above ? 1 : 0;
    }
    work.live.resize(kept);

    splits_.clear();
    cap_.clear();
    if ((sides & on) != 0) {
      cut_faces<true>(wall.plane);
      cancel_opposite_cap_edges();
    } else {
      cut_faces<false>(wall.plane);
    }
    if (settings.caps && cap_.size() >= 3) {
      const Index begin = count_of(work.edges);
      work.edges.insert(work.edges.end(), cap_.begin(), cap_.end());
      work.faces.push_back({Origin::from_facet(wall.facet), begin, count_of(work.edges)});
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
    std::vector<Workpiece::Face>& faces = work_->faces;
    std::size_t kept = 0;
    for (Workpiece::Face face : faces) {
      const Edge* edges = work_->edges.data();
      const Mark* marks = marks_.data();
      unsigned sides = marks[edges[face.begin].from].side | marks[edges[face.begin + 1].from].side |
                       marks[edges[face.begin + 2].from].side;
      for (Index i = face.begin + 3; i < face.end; ++i) sides |= marks[edges[i].from].side;

      if ((sides & above) != 0) {
        if ((sides & below) == 0) continue;
        split_face(face);
        if (face.end - face.begin < 3) continue;
      } else if (SomeAreOn && sides != below) {
        if (sides == on && !faces_along(face, plane.normal)) continue;
        for (const Edge& edge : work_->edges_of(face)) {
          if ((marks[edge.from].side & marks[edge.to].side) == on)
            cap_.push_back({edge.to, edge.from});
        }
      }
      faces[kept++] = face;
    }
    faces.resize(kept);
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
    std::vector<Vec3>& positions = work_->positions;
    const Index position = count_of(positions);
    const double t = mark.height / (mark.height - marks_[upper].height);
    positions.push_back(lerp(positions[lower], positions[upper], t));
    work_->live.push_back(position);
    splits_.push_back({upper, position, mark.first_split});
    mark.first_split = count_of(splits_) - 1;
    return position;
  }

  /// Writes the kept part of `face` at the end of the edges, and points it there.
  void split_face(Workpiece::Face& face) {
    std::vector<Edge>& edges = work_->edges;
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
      edges.push_back(edge);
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
        work_->edges.push_back(edge);
        cap_.push_back({edge.to, edge.from});
      }
    }
  }

  void sort_touches() {
    const std::vector<Vec3>& positions = work_->positions;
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
    cap_.resize(kept);
  }

  Workpiece* work_ = nullptr;
  std::vector<Mark> marks_;
  std::vector<Split> splits_;
  std::vector<Touch> touches_;
  std::vector<Edge> cap_;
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
