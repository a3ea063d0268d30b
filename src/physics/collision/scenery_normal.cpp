#include "physics/collision/scenery_normal.h"

#include <algorithm>

#include "physics/collision/face_contact.h"

namespace shatter {
namespace {

/// The sine by which a neighbouring triangle may rise above a contact's plane.
constexpr double steepest_wing = 0.01;

/// A face of the scenery is the surer way out, so it wins even if it is this much deeper.
constexpr double face_preference = 1.5;

/// Of the margins. A body that slides at rest on its surface overlaps the next one by less.
constexpr double grazing_share = 0.2;
constexpr int most_advances = 4;

constexpr std::size_t faces_of_a_box = 6;

/// Whether a neighbour of `triangle` stands in the way of `outward` at `point`.
bool is_hidden_by_wing(const Hull& triangle, const Vec3& point, const Vec3& outward) {
  constexpr double on_edge = 1e-3;  // As a share of the edge's length.
  for (Index k = 0; k < 3; ++k) {
    const Vec3 edge = triangle.corner((k + 1) % 3) - triangle.corner(k);
    if (length(cross(edge, point - triangle.corner(k))) > on_edge * length_squared(edge)) continue;
    const Vec3 wing = triangle.wings()[k] - triangle.corner(k);
    const Vec3 across = wing - edge * (dot(wing, edge) / length_squared(edge));
    if (dot(across, outward) > steepest_wing * length(across)) return true;
  }
  return false;
}

}  // namespace

std::optional<Vec3> scenery_normal(const HullPairView& pair, bool first_is_scenery,
                                   const Separation& found) {
  const Hull& scenery = first_is_scenery ? pair.a : pair.b;
  const auto normal_of = [&](const Hull::Face& face) {
    return first_is_scenery ? -to_double(face.normal) : pair.turn * to_double(face.normal);
  };
  if (!scenery.wings().empty()) {
    const Vec3 face = normal_of(scenery.faces().front());
    const Vec3 front = dot(face, pair.offset) <= 0 ? face : -face;
    constexpr double same_way = 0.99999;
    if (dot(front, found.normal) > same_way) return std::nullopt;
    const Vec3 outward = first_is_scenery ? -found.normal : transposed(pair.turn) * found.normal;
    const bool leads_through = found.distance <= 0 && dot(front, found.normal) < 0;
    if (leads_through ||
        is_hidden_by_wing(scenery, first_is_scenery ? found.on_a : found.on_b, outward)) {
      return front;
    }
    const bool is_surer = found.distance <= 0 &&
                          gap_along(pair, front) >= face_preference * gap_along(pair, found.normal);
    return is_surer ? std::optional(front) : std::nullopt;
  }
  if (found.distance > 0) return std::nullopt;
  std::optional<Vec3> best;
  double widest = face_preference * gap_along(pair, found.normal);
  for (const Hull::Face& face : scenery.faces()) {
    const double gap = gap_along(pair, normal_of(face));
    if (gap < widest) continue;
    widest = gap;
    best = normal_of(face);
  }
  return best;
}

Separation separation_ahead(const HullPairView& pair, const Vec3& travel, Separation now,
                            SimplexCache cache) {
  const double touching = (1 - grazing_share) * (pair.a.margin() + pair.b.margin());
  double done = 0;
  for (int round = 0; round < most_advances; ++round) {
    const double closing = -dot(travel, now.normal);
    const double room = now.distance - touching;
    if (room <= 0 || room >= closing * (1 - done)) break;
    const double next = done + room / closing;
    const Separation there =
        separation({pair.a, pair.b, pair.turn, pair.offset - travel * next}, infinity, cache);
    if (there.distance <= 0) break;
    now = there;
    done = next;
  }
  now.distance -= dot(travel, now.normal) * done;
  return now;
}

std::optional<Vec3> skimmed_face(const HullPairView& pair, bool first_is_floor, const Vec3& travel,
                                 const Vec3& normal, double slop) {
  if (pair.a.faces().empty() || pair.b.faces().empty() || -dot(travel, normal) < slop / 4) {
    return std::nullopt;
  }
  const FacingFaces faces = facing_faces(pair, normal);
  const auto is_skimmed = [&](const Vec3& flat) {
    return std::abs(dot(travel, flat)) < slop && std::abs(gap_along(pair, flat)) < slop;
  };
  for (const Vec3& flat : {faces.normal_a, faces.normal_b}) {
    if (is_skimmed(flat)) return flat;
  }
  // Head on, the faces that meet are the sides, and not the top that it is about to slide onto.
  const Hull& floor = first_is_floor ? pair.a : pair.b;
  for (const Hull::Face& face : floor.faces()) {
    const Vec3 flat = first_is_floor ? -to_double(face.normal) : pair.turn * to_double(face.normal);
    if (floor.faces().size() == faces_of_a_box && is_skimmed(flat)) return flat;
  }
  return std::nullopt;
}

}  // namespace shatter
