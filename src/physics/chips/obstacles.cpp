#include "physics/chips/obstacles.h"

#include <algorithm>

namespace shatter {
namespace {

const Pose& prop_pose(const Prop& prop, int frame) {
  return prop.path[std::min<std::size_t>(frame, prop.path.size() - 1)];
}

Vec3 back_to_rest(const Pose& pose, const Vec3& pivot, const Vec3& point) {
  return pivot + rotate(inverse(pose.rotation), point - pose.position);
}

Box placed_box(const Pose& pose, const Vec3& pivot, const Box& box) {
  const Mat3 turn = to_matrix(pose.rotation);
  const Vec3 centre = pose.position + turn * (box.centre() - pivot);
  const auto& [x, y, z] = turn.rows;
  const Vec3 half = Mat3{{abs_each(x), abs_each(y), abs_each(z)}} * box.extent() / 2;
  return {centre - half, centre + half};
}

struct Entry {
  double share = -1;
  Plane face;
};

/// Where a segment enters a convex solid whose faces are moved out by `margin`.
std::optional<Entry> entry_into(std::span<const Plane> faces, const Vec3& from, const Vec3& to,
                                double margin) {
  Entry entry;
  double exit = 1;
  for (const Plane& face : faces) {
    const double start = face.height_of(from) - margin, end = face.height_of(to) - margin;
    if (start >= 0 && end >= 0) return std::nullopt;
    if (start < 0 && end < 0) continue;
    const double share = start / (start - end);
    if (start < 0) exit = std::min(exit, share);
    if (start >= 0 && share > entry.share) entry = {share, {face.normal, face.offset + margin}};
  }
  return entry.share >= 0 && entry.share <= exit ? std::optional(entry) : std::nullopt;
}

}  // namespace

Obstacles::Obstacles(const Motion& motion, const SimulationOptions& options) : motion_(&motion) {
  for (Index shard = 0; shard < motion.hulls.size(); ++shard) {
    for (const Surface& hull : motion.hulls[shard]) {
      add_convex({.shard = shard, .pivot = motion.tracks.pose(0, shard).position}, hull);
    }
  }
  for (std::size_t i = 0; i < motion.colliders.size(); ++i) {
    const Zone& zone = options.colliders[i].zone;
    if (motion.colliders[i].shape == PropShape::plane) continue;
    Obstacle obstacle{
        .prop = &motion.colliders[i], .pivot = bounds_of(zone).centre(), .box = bounds_of(zone)};
    if (zone.box || zone.sphere) {
      add_convex(std::move(obstacle),
                 zone.box ? box_surface(*zone.box) : sphere_surface(*zone.sphere, 10));
    } else {
      obstacle.mesh.emplace(zone.mesh.content);
      solids_.push_back(std::move(obstacle));
    }
  }
  swept_.resize(solids_.size());
}

void Obstacles::add_convex(Obstacle obstacle, const Surface& hull) {
  obstacle.box = bounds_of(hull.positions);
  for (std::size_t t = 0; t < hull.triangles.size(); ++t) {
    const Vec3 area = hull.area_vector(t);
    if (length(area) <= 1e-9 * length_squared(obstacle.box.extent())) continue;
    const Plane face = plane_through(hull.corners(t)[0], normalized(area));
    const auto is_same = [&](const Plane& known) {
      return dot(known.normal, face.normal) > 0.9999;
    };
    if (std::ranges::none_of(obstacle.faces, is_same)) obstacle.faces.push_back(face);
  }
  if (!obstacle.faces.empty()) solids_.push_back(std::move(obstacle));
}

void Obstacles::go_to(int frame) {
  const Tracks& tracks = motion_->tracks;
  bool changed = false;
  for (std::size_t i = 0; i < solids_.size(); ++i) {
    Obstacle& solid = solids_[i];
    const auto pose_at = [&](int when) {
      return solid.prop != nullptr ? prop_pose(*solid.prop, when) : tracks.pose(when, solid.shard);
    };
    const Pose before = pose_at(frame - 1), after = pose_at(frame);
    if (!swept_[i].empty() && before == solid.before && after == solid.after) continue;
    solid.before = before;
    solid.after = after;
    swept_[i] = placed_box(before, solid.pivot, solid.box);
    swept_[i].add(placed_box(after, solid.pivot, solid.box));
    changed = true;
  }
  if (changed) bvh_ = Bvh(swept_);

  planes_.clear();
  if (tracks.ground) planes_.push_back({{0, 1, 0}, *tracks.ground});
  for (const Prop& prop : motion_->colliders) {
    if (prop.shape != PropShape::plane) continue;
    const Pose& pose = prop_pose(prop, frame);
    planes_.push_back(plane_through(pose.position, rotate(pose.rotation, prop.normal)));
  }
}

std::optional<ChipContact> Obstacles::sweep(const Vec3& from, const Vec3& to, double radius,
                                            bool with_shards) const {
  const Box way = Box{min_each(from, to), max_each(from, to)}.padded(radius);
  std::optional<ChipContact> first;
  bvh_.near(way, [&](Index index) {
    if (!swept_[index].overlaps(way) || (!with_shards && solids_[index].prop == nullptr)) return;
    const std::optional<ChipContact> contact = sweep_one(index, from, to, radius);
    if (contact && (!first || contact->share < first->share)) first = contact;
  });
  return first;
}

std::optional<ChipContact> Obstacles::floor_under(const Vec3& point, const Vec3& down,
                                                  double reach) const {
  const Box way = bounds_of(std::array{point, point + down * reach});
  std::optional<ChipContact> first;
  bvh_.near(way, [&](Index index) {
    const Obstacle& solid = solids_[index];
    if (solid.prop == nullptr || !swept_[index].overlaps(way)) return;
    const Vec3 start =
        place(solid.before, solid.pivot, back_to_rest(solid.after, solid.pivot, point));
    const std::optional<ChipContact> contact = sweep_one(index, start, point + down * reach, 0);
    if (contact && contact->share > 0 && (!first || contact->share < first->share)) first = contact;
  });
  return first;
}

// In the obstacle's own space, where it stands still.
std::optional<ChipContact> Obstacles::sweep_one(Index index, const Vec3& from, const Vec3& to,
                                                double radius) const {
  const Obstacle& solid = solids_[index];
  const Vec3 start = back_to_rest(solid.before, solid.pivot, from);
  const Vec3 end = back_to_rest(solid.after, solid.pivot, to);
  std::optional<Entry> entry;
  if (!solid.mesh) {
    const auto height = [&](const Plane& face) { return face.height_of(start); };
    const Plane nearest = std::ranges::max(solid.faces, {}, height);
    if (height(nearest) > 0) {
      entry = entry_into(solid.faces, start, end, std::min(radius, height(nearest)));
    } else if (solid.prop != nullptr && nearest.height_of(end) < 0) {
      entry = Entry{0, nearest};
    }
  } else if (const double way = distance(start, end); way > 0) {
    if (const auto hit = solid.mesh->first_hit(start, (end - start) / way, way + 2 * radius)) {
      Vec3 normal = normalized(solid.mesh->surface().area_vector(hit->triangle));
      if (dot(normal, end - start) > 0) normal = -normal;
      const std::array face{plane_through(hit->position, normal)};
      entry = entry_into(face, start, end, std::min(radius, face[0].height_of(start)));
    }
  }
  if (!entry) return std::nullopt;
  // It slides on along the face, a hair above it.
  const Vec3 at = end + entry->face.normal * (1e-3 * radius - entry->face.height_of(end));
  const Vec3 placed = place(solid.after, solid.pivot, at);
  return ChipContact{entry->share, placed, rotate(solid.after.rotation, entry->face.normal),
                     placed - place(solid.before, solid.pivot, at), index};
}

}  // namespace shatter
