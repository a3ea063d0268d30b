#include "physics/world/barriers.h"

#include <algorithm>

namespace shatter {

void Barriers::add(Index body, Surface at_rest, bool is_solid) {
  if (!at_rest.triangles.empty()) barriers_.emplace_back(body, std::move(at_rest), is_solid);
}

bool Barriers::bears(const Vec3& point, const Vec3& up, double gap) const {
  return std::ranges::any_of(barriers_, [&](const Barrier& barrier) {
    const RigidBody& scenery = (*bodies_)[barrier.body];
    const Vec3 at = scenery.to_rest(point), down = transposed(scenery.turn) * -up;
    if (!barrier.index.nearest(at, gap)) return barrier.is_solid && barrier.index.contains(at);
    const double span = gap / steepest_floor;
    const auto hit = barrier.index.first_hit(at - down * span, down, 2 * span);
    return hit && std::abs(dot(normalized(barrier.surface.area_vector(hit->triangle)), down)) >
                      steepest_floor;
  });
}

void Barriers::measure_depth(Index index, Intrusion& deepest) const {
  const RigidBody& body = (*bodies_)[index];
  if (!body.yields() || body.rounding > 0) return;
  for (const Barrier& barrier : barriers_) {
    const RigidBody& scenery = (*bodies_)[barrier.body];
    const Box& box = barrier.index.bvh().nodes().front().box;
    const Vec3 centre = scenery.to_rest(body.pose.position);
    if (!box.padded(body.reach - deepest.depth).contains(centre)) continue;
    if (!barrier.is_solid && !barrier.index.nearest(centre, body.reach)) continue;
    for (const Vec3& point : body.outline) {
      const Vec3 at = scenery.to_rest(body.to_world(body.pivot + point));
      const auto hull = [&] {
        return std::ranges::min(body.hulls, {}, [&](Index each) {
          return length_squared(shapes_->hull(each).centre() - body.pivot - point);
        });
      };
      // A surface has no inside, so there a point counts if it is across from its hull's centre.
      const auto is_across = [&] {
        const Vec3 inner = scenery.to_rest(body.to_world(shapes_->hull(hull()).centre()));
        return at != inner &&
               barrier.index.first_hit(inner, normalized(at - inner), distance(at, inner));
      };
      const bool may_be_in =
          barrier.is_solid ? box.padded(-deepest.depth).contains(at) : is_across();
      if (!may_be_in || barrier.index.nearest(at, deepest.depth) ||
          (barrier.is_solid && !barrier.index.contains(at)))
        continue;
      const auto way_out = barrier.index.nearest(at);
      const double depth = way_out ? distance(way_out->position, at) : 0;
      if (depth > deepest.depth) deepest = {depth, {hull(), scenery.hulls.front()}};
    }
  }
}

void Barriers::note_places(std::span<const Index> moving) {
  before_.resize(bodies_->size());
  for (const Index body : moving) before_[body] = (*bodies_)[body].pose;
  for (Barrier& barrier : barriers_) barrier.before = (*bodies_)[barrier.body].pose;
}

Pose Barriers::carried_by(Index scenery, Index body) const {
  const Pose& was = std::ranges::find(barriers_, scenery, &Barrier::body)->before;
  const Pose& now = (*bodies_)[scenery].pose;
  if (now == was) return before_[body];
  const Quat turn = now.rotation * inverse(was.rotation);
  return {place({now.position, turn}, was.position, before_[body].position),
          normalized(turn * before_[body].rotation)};
}

std::optional<Barriers::Contact> Barriers::test(const Barrier& barrier, Index index,
                                                Index hull) const {
  const RigidBody& body = (*bodies_)[index];
  const RigidBody& scenery = (*bodies_)[barrier.body];
  const Vec3& centre = shapes_->hull(hull).centre();
  const Vec3 was = place(before_[index], body.pivot, centre) - barrier.before.position;
  const Vec3 from = scenery.pivot + rotate(inverse(barrier.before.rotation), was);
  const Vec3 to = scenery.to_rest(body.to_world(centre));
  const Box way{min_each(from, to), max_each(from, to)};
  if (from == to || !barrier.index.bvh().nodes().front().box.overlaps(way)) return std::nullopt;
  const auto hit = barrier.index.first_hit(from, normalized(to - from), distance(from, to));
  if (!hit) return std::nullopt;
  const Vec3 normal = normalized(barrier.surface.area_vector(hit->triangle));
  const double beyond = dot(hit->position - to, normal);
  return Contact{normal, std::abs(beyond), dot(to - from, normal) < 0};
}

std::optional<Barriers::Crossing> Barriers::find_crossing(Index body) const {
  std::optional<Crossing> deepest;
  for (const Barrier& barrier : barriers_) {
    for (const Index hull : (*bodies_)[body].hulls) {
      const std::optional<Contact> contact = test(barrier, body, hull);
      if (!contact || (barrier.is_solid && !contact->inward)) continue;
      if (deepest && deepest->depth >= contact->depth) continue;
      // One that was forced through may go back.
      const auto passage = passages_.find({hull, barrier.body});
      if (passage != passages_.end() && passage->second.through) continue;
      const Vec3 normal = (*bodies_)[barrier.body].turn * contact->normal;
      deepest = {hull, barrier.body, contact->inward ? normal : -normal, contact->depth};
    }
  }
  return deepest;
}

void Barriers::count_crossings(Index body) {
  constexpr double opposite = -0.5;  // A cosine. To leave by a side is not to pass through.
  for (const Barrier& barrier : barriers_) {
    for (const Index hull : (*bodies_)[body].hulls) {
      const std::optional<Contact> contact = test(barrier, body, hull);
      if (!contact) continue;
      Passage& passage = passages_[{hull, barrier.body}];
      if (!barrier.is_solid) {
        passage.through = !passage.through;
      } else if (!contact->inward) {
        passage.through = passage.through || dot(passage.entry, contact->normal) < opposite;
      } else {
        // One step may take it in at one side and out at the other.
        const Vec3 centre = (*bodies_)[body].to_world(shapes_->hull(hull).centre());
        const bool is_out = !barrier.index.contains((*bodies_)[barrier.body].to_rest(centre));
        passage = {contact->normal, passage.through || is_out};
      }
    }
  }
}

std::vector<std::array<Index, 2>> Barriers::passed() const {
  std::vector<std::array<Index, 2>> all;
  for (const auto& [key, passage] : passages_) {
    if (passage.through) all.push_back(key);
  }
  return all;
}

}  // namespace shatter
