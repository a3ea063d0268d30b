#include "pattern/rough/lattice_slicer.h"

#include <algorithm>
#include <map>
#include <optional>

namespace shatter {
namespace {

/// A corner this close to a plane of the lattice, in its coordinates, is on it.
constexpr double on_plane = 1e-8;

class LatticeSlicer {
 public:
  LatticeSlicer(const Lattice& lattice, const std::function<Need(const Vec3&, double)>& need_in)
      : lattice_(lattice), need_in_(need_in) {}

  TiledPolyhedron run(const Polyhedron& shape) && {
    for (const Vec3& point : shape.positions)
      out_.coordinates.push_back(lattice_.to_lattice(point));
    std::map<std::pair<Index, Index>, Side> lines;
    for (face_ = 0; face_ < shape.faces.size(); ++face_) {
      const Polyhedron::Face& face = shape.faces[face_];
      stack_.clear();
      for (std::size_t k = 0; k < face.corners.size(); ++k) {
        const Index from = face.corners[k];
        const Index to = face.corners[(k + 1) % face.corners.size()];
        const auto [line, is_new] = lines.try_emplace(std::minmax(from, to));
        if (is_new) line->second = new_line(from, to);
        stack_.push_back(line->second);
        stack_.back().forward = stops_[line->second.first].vertex == from;
      }
      slice(0, face.facet == Polyhedron::on_frame ? Need::none : Need::some);
    }
    list_corners();
    return std::move(out_);
  }

 private:
  /// The vertices on a straight line form a linked list, which the polygons on both sides share.
  struct Stop {
    Index vertex = 0;
    Index next = no_index;
  };

  /// A polygon's side: a stretch of a line, walked either way.
  struct Side {
    Index first = 0, last = 0;
    bool forward = true;
  };

  struct Cut {
    Vec3 family;
    double level = 0;
  };

  Side new_line(Index from, Index to) {
    const Index first = count_of(stops_);
    stops_.insert(stops_.end(), {{from, first + 1}, {to}});
    return {first, first + 1};
  }

  [[nodiscard]] Index start_of(const Side& side) const {
    return stops_[side.forward ? side.first : side.last].vertex;
  }

  [[nodiscard]] double height(Index vertex, const Cut& cut) const {
    const double above = dot(cut.family, out_.coordinates[vertex]) - cut.level;
    return std::abs(above) <= on_plane ? 0 : above;
  }

  /// The middle one of the most numerous planes that cross the polygon on top of the stack.
  [[nodiscard]] std::optional<Cut> choose_cut(std::size_t begin) const {
    std::optional<Cut> best;
    double most = 0;
    for (const Vec3& family : Lattice::plane_families) {
      double low = infinity;
      double high = -infinity;
      for (std::size_t i = begin; i < stack_.size(); ++i) {
        const double level = dot(family, out_.coordinates[start_of(stack_[i])]);
        low = std::min(low, level);
        high = std::max(high, level);
      }
      const double first = std::ceil(low + 2 * on_plane);
      const double count = std::floor(high - 2 * on_plane) - first + 1;
      if (count <= most) continue;
      most = count;
      best = {family, first + std::floor(count / 2)};
    }
    return best;
  }

  [[nodiscard]] Vec3 centre_of(std::size_t begin) const {
    Vec3 sum;
    for (std::size_t i = begin; i < stack_.size(); ++i)
      sum += out_.coordinates[start_of(stack_[i])];
    return sum / static_cast<double>(stack_.size() - begin);
  }

  [[nodiscard]] Need need_of(std::size_t begin) const {
    const Vec3 centre = lattice_.to_space(centre_of(begin));
    double radius = 0;
    for (std::size_t i = begin; i < stack_.size(); ++i) {
      const Vec3 corner = lattice_.to_space(out_.coordinates[start_of(stack_[i])]);
      radius = std::max(radius, distance(centre, corner));
    }
    const Need need = need_in_(centre, radius);
    return need == Need::some && radius < lattice_.spacing() ? Need::all : need;
  }

  /// The stop at which a side whose ends are on both sides of the plane meets it.
  Index stop_on(const Side& side, const Cut& cut) {
    for (Index at = side.first;; at = stops_[at].next) {
      const Stop here = stops_[at];
      const Index ahead = stops_[here.next].vertex;
      const double from = height(here.vertex, cut);
      const double to = height(ahead, cut);
      if (to == 0) return here.next;
      if ((from > 0) == (to > 0)) continue;
      out_.coordinates.push_back(
          lerp(out_.coordinates[here.vertex], out_.coordinates[ahead], from / (from - to)));
      stops_.push_back({count_of(out_.coordinates) - 1, here.next});
      return stops_[at].next = count_of(stops_) - 1;
    }
  }

  /// Replaces the polygon on top of the stack with its two parts, and returns where the upper one
  /// begins.
  std::size_t split(std::size_t begin, const Cut& cut) {
    ring_.clear();
    for (std::size_t i = begin; i < stack_.size(); ++i) {
      const Side side = stack_[i];
      if (height(stops_[side.first].vertex, cut) * height(stops_[side.last].vertex, cut) >= 0) {
        ring_.push_back(side);
        continue;
      }
      const Index middle = stop_on(side, cut);
      const Side early{side.first, middle, side.forward};
      const Side late{middle, side.last, side.forward};
      ring_.push_back(side.forward ? early : late);
      ring_.push_back(side.forward ? late : early);
    }
    const auto is_above = [&](const Side& side) { return height(start_of(side), cut) > 0; };
    const auto is_below = [&](const Side& side) { return height(start_of(side), cut) < 0; };
    std::rotate(ring_.begin(), std::ranges::find_if(ring_, is_below), ring_.end());
    const auto rises = std::ranges::find_if(ring_, is_above) - 1;
    const auto fallen = std::find_if_not(rises + 1, ring_.end(), is_above);
    const Side chord = new_line(start_of(*rises), start_of(*fallen));

    stack_.resize(begin);
    stack_.insert(stack_.end(), ring_.begin(), rises);
    stack_.push_back(chord);
    stack_.insert(stack_.end(), fallen, ring_.end());
    const std::size_t upper = stack_.size();
    stack_.insert(stack_.end(), rises, fallen);
    stack_.push_back({chord.first, chord.last, false});
    return upper;
  }

  /// Turns the polygon on top of the stack into tiles, and takes it off.
  void slice(std::size_t begin, Need need) {
    if (need == Need::some) need = need_of(begin);
    if (const auto cut = need == Need::none ? std::nullopt : choose_cut(begin)) {
      slice(split(begin, *cut), need);
      return slice(begin, need);
    }
    const Index first = count_of(tile_sides_);
    tile_sides_.insert(tile_sides_.end(), stack_.begin() + begin, stack_.end());
    out_.tiles.push_back({first, count_of(tile_sides_), face_});
    if (need != Need::none)
      out_.tiles.back().tetrahedron = Lattice::tetrahedron_at(centre_of(begin));
    stack_.resize(begin);
  }

  /// Comes last, since a neighbour may add to a tile's sides after the tile was made.
  void list_corners() {
    std::vector<Index>& corners = out_.corners;
    corners.reserve(tile_sides_.size());
    for (TiledPolyhedron::Tile& tile : out_.tiles) {
      const Index first = count_of(corners);
      for (Index i = tile.begin; i < tile.end; ++i) {
        const Side& side = tile_sides_[i];
        corners.push_back(start_of(side));
        const std::size_t inner = corners.size();
        for (Index at = stops_[side.first].next; at != side.last; at = stops_[at].next) {
          corners.push_back(stops_[at].vertex);
        }
        if (!side.forward) std::reverse(corners.begin() + inner, corners.end());
      }
      tile.begin = first;
      tile.end = count_of(corners);
    }
  }

  const Lattice& lattice_;
  const std::function<Need(const Vec3&, double)>& need_in_;
  Index face_ = 0;
  std::vector<Stop> stops_;
  std::vector<Side> stack_, ring_, tile_sides_;
  TiledPolyhedron out_;
};

}  // namespace

TiledPolyhedron slice_by_lattice(const Polyhedron& shape, const Lattice& lattice,
                                 const std::function<Need(const Vec3&, double)>& need_in) {
  return LatticeSlicer(lattice, need_in).run(shape);
}

}  // namespace shatter
