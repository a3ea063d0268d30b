#include "cut/join.h"

#include "cut/patches.h"
#include "cut/stitch.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

using Corners = std::array<Vec3, 3>;

/// Whether two areas on a facet are, by their size and centre, one and the same.
bool coincide(const AreaSum& a, const AreaSum& b) {
  constexpr double closeness = 1e-6;
  if (a.area == 0 || std::abs(a.area - b.area) > closeness * a.area) return false;
  return length_squared(a.moment / a.area - b.moment / b.area) <= closeness * closeness * a.area;
}

std::vector<Corners> triangles_on(std::span<const Piece* const> pieces, const Patches& patches,
                                  std::span<const Index> side) {
  std::vector<Corners> triangles;
  for (const Index index : side) {
    const Patch& patch = patches.items[index];
    for (Index t = patch.begin; t < patch.end; ++t) {
      triangles.push_back(pieces[patch.piece]->surface.corners(t));
    }
  }
  return triangles;
}

/// Replaces `polygons` with their parts outside `cover`. Parts thinner than `tolerance` are left
/// for the stitching to close.
void subtract_cover(std::vector<ConvexPolygon>& polygons, const std::array<Plane, 3>& cover,
                    double tolerance) {
  const auto has_width = [&](const ConvexPolygon& polygon) {
    return !polygon.empty() && area_sum(polygon).area > tolerance * bounds_of(polygon).size();
  };
  std::vector<ConvexPolygon> left;
  ConvexPolygon part;
  for (ConvexPolygon& polygon : polygons) {
    const std::size_t first_new = left.size();
    ConvexPolygon inside = polygon;
    for (const Plane& side : cover) {
      keep_below(inside, side.flipped(), part);
      if (has_width(part)) left.push_back(part);
      keep_below(inside, side, part);
      inside.swap(part);
    }
    if (has_width(inside)) continue;
    left.resize(first_new);
    left.push_back(std::move(polygon));
  }
  polygons = std::move(left);
}

/// Adds to `joined` the parts of `faces` that `covers`, which face the other way, leave bare.
void add_uncovered(const std::vector<Corners>& faces, const std::vector<Corners>& covers,
                   const Vec3& cover_normal, Origin origin, double tolerance, Piece& joined) {
  std::vector<Box> boxes;
  boxes.reserve(covers.size());
  for (const Corners& cover : covers) boxes.push_back(bounds_of(cover).padded(1000 * tolerance));
  const Bvh bvh(boxes);
  for (const Corners& face : faces) {
    std::vector<ConvexPolygon> bare{{face.begin(), face.end()}};
    bvh.near(bounds_of(face), [&](Index i) {
      const auto& [a, b, c] = covers[i];
      if (dot(double_area_vector(a, b, c), cover_normal) <= tolerance * boxes[i].size()) return;
      subtract_cover(bare, side_planes(covers[i], cover_normal), tolerance);
    });
    for (const ConvexPolygon& polygon : bare) {
      std::vector<Vec3>& positions = joined.surface.positions;
      const Index first = count_of(positions);
      positions.insert(positions.end(), polygon.begin(), polygon.end());
      for (Index i = first + 2; i < positions.size(); ++i) {
        joined.surface.triangles.push_back({first, i - 1, i});
        joined.origins.push_back(origin);
      }
    }
  }
}

}  // namespace

Piece join_pieces(std::span<const Piece* const> pieces, bool closed) {
  Piece joined;
  std::vector<Index> first_position;
  std::vector<std::vector<bool>> removed;
  for (const Piece* piece : pieces) {
    std::vector<Vec3>& positions = joined.surface.positions;
    first_position.push_back(count_of(positions));
    positions.insert(positions.end(), piece->surface.positions.begin(),
                     piece->surface.positions.end());
    removed.emplace_back(piece->origins.size());
  }
  const double size = bounds_of(joined.surface.positions).size();

  const Patches patches = patches_of(pieces);
  const auto total = [&](std::span<const Index> side) {
    AreaSum sum;
    for (const Index i : side) sum.add(area_sum(patches.items[i], *pieces[patches.items[i].piece]));
    return sum;
  };
  for (std::size_t pair = 0; pair < patches.facet_pair_count(); ++pair) {
    const auto [front, back] = patches.sides(pair);
    if (front.empty() || back.empty()) continue;
    for (const std::span<const Index> side : {front, back}) {
      for (const Index index : side) {
        const Patch& patch = patches.items[index];
        for (Index t = patch.begin; t < patch.end; ++t) removed[patch.piece][t] = true;
      }
    }
    const AreaSum front_sum = total(front), back_sum = total(back);
    if (coincide(front_sum, back_sum)) continue;
    const Vec3 normal = normalized(front_sum.vector - back_sum.vector);
    const Facet facet = patches.items[front[0]].facet;
    const std::vector<Corners> in_front = triangles_on(pieces, patches, front);
    const std::vector<Corners> behind = triangles_on(pieces, patches, back);
    add_uncovered(in_front, behind, -normal, Origin::from_facet(facet), 1e-8 * size, joined);
    add_uncovered(behind, in_front, normal, Origin::from_facet(other_side(facet)), 1e-8 * size,
                  joined);
  }

  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t t = 0; t < removed[i].size(); ++t) {
      if (removed[i][t]) continue;
      const auto& [a, b, c] = pieces[i]->surface.triangles[t];
      const Index first = first_position[i];
      joined.surface.triangles.push_back({first + a, first + b, first + c});
      joined.origins.push_back(pieces[i]->origins[t]);
    }
  }
  stitch(joined, size, closed);
  return joined;
}

}  // namespace shatter
