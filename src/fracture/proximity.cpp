#include "fracture/proximity.h"

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "fracture/contacts.h"
#include "fracture/joints.h"
#include "geometry/search/surface_index.h"

namespace shatter {
namespace {

// Part of a triangle that another shard lies against.
struct Cover {
  Index shard = 0, triangle = 0;
  double area = 0;
};

// What two shards have in common.
struct Touch {
  std::array<Index, 2> shards{};
  ContactArea sum;  // Its vector points out of the first.
  std::vector<Cover> covers;
  ContactArea glancing;  // Where faces come close at an angle, as at the foot of a leaning beam.
};

class TouchFinder {
 public:
  explicit TouchFinder(const Fracture& fracture)
      : fracture_(fracture), shards_(fracture.shards), joints_(fracture), indices_(shards_.size()) {
    parallel_for(shards_.size(),
                 [&](std::size_t i) { indices_[i].emplace(shards_[i].piece.surface); });
    for (Index i = 0; i < shards_.size(); ++i) {
      boxes_.push_back(bounds_of(shards_[i].piece.surface.positions).padded(reach_of(i)));
    }
    bvh_ = Bvh(boxes_);
  }

  // With the shards after `first`.
  [[nodiscard]] std::vector<Touch> touches_of(Index first) const {
    std::vector<Touch> touches;
    bvh_.near(boxes_[first], [&](Index second) {
      const Box window = intersection(boxes_[first], boxes_[second]);
      if (second <= first || window.empty()) return;
      if (fracture_.has_parts && shards_[first].object == shards_[second].object) return;
      Touch touch{{first, second}};
      add_facing(touch, window);
      // Faces that merely end at the same edge overlap by a hair's width.
      if (touch.sum.area <= 1e-6 * window.size() * window.size()) {
        touch.sum = fracture_.has_parts ? touch.glancing : sunken(first, second, window);
        touch.covers.clear();
      }
      if (!(touch.sum.area > 0)) return;
      const Vec3 centre = touch.sum.moment / touch.sum.area;
      if (joints_.between(touch.shards, centre) != 0.0) touches.push_back(std::move(touch));
    });
    return touches;
  }

 private:
  [[nodiscard]] double reach_of(Index shard) const {
    const double own = fracture_.parts[shards_[shard].part].contact_distance;
    return own > 0 ? own : fracture_.contact_distance;
  }

  // A part's own distance counts even where it is the shorter.
  [[nodiscard]] double reach_between(const std::array<Index, 2>& pair) const {
    const double own = std::max(fracture_.parts[shards_[pair[0]].part].contact_distance,
                                fracture_.parts[shards_[pair[1]].part].contact_distance);
    return own > 0 ? own : fracture_.contact_distance;
  }

  template <typename Visit>
  void original_faces(Index shard, const Box& box, Visit&& visit) const {
    const Piece& piece = shards_[shard].piece;
    indices_[shard]->bvh().near(box, [&](Index t) {
      const Origin origin = piece.origins[t];
      if (origin.is_cut() && origin.facet() >= fracture_.carved_facets) return;
      const std::array<Vec3, 3> corners = piece.surface.corners(t);
      if (bounds_of(corners).overlaps(box)) visit(t, corners);
    });
  }

  void add_facing(Touch& touch, const Box& window) const {
    constexpr double opposed = -0.95;  // The cosine between the normals of faces in contact.
    constexpr double turned_toward = -0.3;
    const double steepest = fracture_.has_parts ? turned_toward : opposed;
    const double gap = reach_between(touch.shards);
    ConvexPolygon polygon, clipped;
    original_faces(touch.shards[0], window, [&](Index own, const std::array<Vec3, 3>& face) {
      const Vec3 area = double_area_vector(face[0], face[1], face[2]);
      if (length(area) <= 1e-12 * length_squared(bounds_of(face).extent())) return;
      const Plane plane = plane_through(face[0], normalized(area));
      const auto [a, b, c] = side_planes(face, plane.normal);
      const std::array prism{Plane{plane.normal, plane.offset + gap},
                             Plane{-plane.normal, gap - plane.offset}, a, b, c};
      const Box reach = bounds_of(face).padded(gap);
      original_faces(touch.shards[1], reach, [&](Index other, const std::array<Vec3, 3>& cover) {
        const Vec3 facing = double_area_vector(cover[0], cover[1], cover[2]);
        const double cosine = dot(normalized(facing, {}), plane.normal);
        if (cosine >= steepest) return;
        polygon.assign(cover.begin(), cover.end());
        for (const Plane& side : prism) {
          keep_below(polygon, side, clipped);
          polygon.swap(clipped);
        }
        ContactArea sum;
        sum.add_polygon(polygon);
        if (!(sum.area > 1e-6 * length(area))) return;
        if (cosine >= opposed) return touch.glancing.add(sum.reversed());
        touch.sum.add(sum.reversed());
        touch.covers.push_back({touch.shards[0], own, sum.area});
        touch.covers.push_back({touch.shards[1], other, sum.area});
      });
    });
  }

  [[nodiscard]] ContactArea sunken(Index first, Index second, const Box& window) const {
    ContactArea sum = buried(first, second, window);
    sum.add(buried(second, first, window).reversed());
    return sum;
  }

  // An estimate of half the surface of `shard` that lies well inside `host`.
  [[nodiscard]] ContactArea buried(Index shard, Index host, const Box& window) const {
    ContactArea sum;
    ConvexPolygon polygon, clipped;
    original_faces(shard, window, [&](Index /*triangle*/, const std::array<Vec3, 3>& face) {
      polygon.assign(face.begin(), face.end());
      for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3 normal;
        normal[axis] = 1;
        keep_below(polygon, {normal, window.max[axis]}, clipped);
        keep_below(clipped, {-normal, -window.min[axis]}, polygon);
      }
      const AreaSum part = area_sum(polygon);
      if (!(part.area > 0)) return;
      const double share = 0.5 / static_cast<double>(polygon.size());
      for (const Vec3& corner : polygon) {
        const Vec3 probe = lerp(part.moment / part.area, corner, 0.7);
        if (!indices_[host]->contains(probe) || indices_[host]->nearest(probe, reach_of(host)))
          continue;
        const Vec3 moment = probe * (part.area * share);
        sum.add({{part.area * share, moment, part.vector * share}, outer_product(probe, moment)});
      }
    });
    return sum;
  }

  const Fracture& fracture_;
  const std::vector<Shard>& shards_;
  JointStrengths joints_;
  std::vector<std::optional<SurfaceIndex>> indices_;
  std::vector<Box> boxes_;
  Bvh bvh_;
};

Index index_of_bond(const std::vector<Bond>& bonds, const std::array<Index, 2>& shards) {
  return static_cast<Index>(std::ranges::lower_bound(bonds, shards, {}, &Bond::shards) -
                            bonds.begin());
}

std::vector<Bond> bonds_with(const Fracture& fracture, const std::vector<Touch>& touches) {
  std::vector<Bond> bonds = fracture.bonds;
  for (const auto& [shards, sum, covers, glancing] : touches) {
    const Index known = index_of_bond(fracture.bonds, shards);
    if (known < fracture.bonds.size() && bonds[known].shards == shards) {
      bonds[known].area += sum.area;
      continue;
    }
    const Vec3 apart =
        fracture.shards[shards[1]].mass.centre - fracture.shards[shards[0]].mass.centre;
    bonds.push_back({shards, sum.area, sum.moment / sum.area,
                     normalized(sum.vector, normalized(apart)), 0, sum.spread()});
  }
  std::ranges::sort(bonds, {}, &Bond::shards);
  return bonds;
}

// Replaces the bonds with a longer list that holds them all, and renumbers the cracks to match.
void replace_bonds(Fracture& fracture, std::vector<Bond> bonds) {
  std::vector<Index> renumbered;
  for (const Bond& bond : fracture.bonds) renumbered.push_back(index_of_bond(bonds, bond.shards));
  std::vector<std::vector<Index>> cracks(bonds.size());
  for (Index i = 0; i < bonds.size(); ++i) cracks[i] = {i};
  for (std::size_t i = fracture.bonds.size(); i < fracture.cracks.size(); ++i) {
    renumbered.push_back(count_of(cracks));
    for (Index& bond : cracks.emplace_back(fracture.cracks[i])) bond = renumbered[bond];
  }
  for (Shard& shard : fracture.shards) {
    for (Index& crack : shard.crack_of) crack = crack == no_index ? no_index : renumbered[crack];
  }
  fracture.bonds = std::move(bonds);
  fracture.cracks = std::move(cracks);
}

// Only a triangle that is wholly covered may be hidden until its bonds break.
void mark_covered_faces(Fracture& fracture, const std::vector<Touch>& touches) {
  struct Covered {
    double area = 0;
    std::vector<Index> bonds;
  };
  std::map<std::pair<Index, Index>, Covered> faces;
  for (const Touch& touch : touches) {
    const Index bond = index_of_bond(fracture.bonds, touch.shards);
    for (const Cover& cover : touch.covers) {
      Covered& face = faces[{cover.shard, cover.triangle}];
      face.area += cover.area;
      if (face.bonds.empty() || face.bonds.back() != bond) face.bonds.push_back(bond);
    }
  }
  std::map<std::vector<Index>, Index> known;
  for (const auto& [place, face] : faces) {
    Shard& shard = fracture.shards[place.first];
    if (face.area < 0.99 * length(shard.piece.surface.area_vector(place.second))) continue;
    Index crack = face.bonds.front();
    if (face.bonds.size() > 1) {
      const auto [entry, is_new] = known.try_emplace(face.bonds, count_of(fracture.cracks));
      if (is_new) fracture.cracks.push_back(face.bonds);
      crack = entry->second;
    }
    shard.crack_of[place.second] = crack;
  }
}

}  // namespace

void add_proximity_bonds(Fracture& fracture) {
  const TouchFinder finder(fracture);
  std::vector<std::vector<Touch>> found(fracture.shards.size());
  parallel_for(found.size(),
               [&](std::size_t i) { found[i] = finder.touches_of(static_cast<Index>(i)); });
  std::vector<Touch> touches;
  for (std::vector<Touch>& some : found) std::ranges::move(some, std::back_inserter(touches));
  std::ranges::sort(touches, {}, &Touch::shards);
  replace_bonds(fracture, bonds_with(fracture, touches));
  mark_covered_faces(fracture, touches);
}

}  // namespace shatter
