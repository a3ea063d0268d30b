#pragma once

// Measures of a finished simulation that do not use the code under test.

#include <algorithm>

#include "geometry/plane.h"
#include "geometry/random.h"
#include "geometry/search/bvh.h"
#include "scene/shards.h"
#include "scene/tracks.h"

namespace shatter::testing {

/// The box around one shard's vertices at a frame.
inline Box posed_bounds(const Fracture& fracture, const Tracks& tracks, int frame, Index index) {
  const Shard& shard = fracture.shards[index];
  Box box;
  for (const Vec3& point : shard.piece.surface.positions) {
    box.add(place(tracks.pose(frame, index), shard.mass.centre, point));
  }
  return box;
}

inline Box posed_bounds(const Fracture& fracture, const Tracks& tracks, int frame) {
  Box box;
  for (Index i = 0; i < tracks.shard_count; ++i) box.add(posed_bounds(fracture, tracks, frame, i));
  return box;
}

/// How far the lowest vertex is ever below the ground, from frame `first` on.
inline double deepest_dip(const Fracture& fracture, const Tracks& tracks, int first = 0) {
  double dip = 0;
  for (int frame = first; frame < tracks.frame_count; ++frame) {
    dip = std::max(dip, tracks.ground.value_or(0) - posed_bounds(fracture, tracks, frame).min.y);
  }
  return dip;
}

inline Vec3 centre_of_mass(const Fracture& fracture, const Tracks& tracks, int frame) {
  Vec3 moment;
  double volume = 0;
  for (Index i = 0; i < tracks.shard_count; ++i) {
    moment += tracks.pose(frame, i).position * fracture.shards[i].mass.volume;
    volume += fracture.shards[i].mass.volume;
  }
  return moment / volume;
}

/// The mean distance of the shards from the vertical line through their centre of mass.
inline double scatter(const Fracture& fracture, const Tracks& tracks, int frame) {
  const Vec3 centre = centre_of_mass(fracture, tracks, frame);
  double sum = 0;
  for (Index i = 0; i < tracks.shard_count; ++i) {
    const Vec3 offset = tracks.pose(frame, i).position - centre;
    sum += std::hypot(offset.x, offset.z);
  }
  return sum / tracks.shard_count;
}

inline bool convex_contains(const Surface& convex, const Vec3& point) {
  for (std::size_t t = 0; t < convex.triangles.size(); ++t) {
    if (dot(convex.area_vector(t), point - convex.corners(t)[0]) > 1e-18) return false;
  }
  return true;
}

/// The share of the volume that is inside other shards, from random points. For convex shards.
inline double overlap_share(const Fracture& fracture, const Tracks& tracks, int frame) {
  constexpr int points_each = 100;
  std::vector<Box> boxes;
  for (Index i = 0; i < tracks.shard_count; ++i) {
    boxes.push_back(posed_bounds(fracture, tracks, frame, i));
  }
  const Bvh bvh(boxes);
  const auto contains = [&](Index i, const Vec3& point) {
    const Pose& pose = tracks.pose(frame, i);
    const Shard& shard = fracture.shards[i];
    return boxes[i].contains(point) &&
           convex_contains(shard.piece.surface, shard.mass.centre + rotate(inverse(pose.rotation),
                                                                           point - pose.position));
  };
  Random random(0);
  double buried = 0, whole = 0;
  for (Index i = 0; i < tracks.shard_count; ++i) {
    const Vec3 extent = boxes[i].extent();
    for (int k = 0; k < points_each; ++k) {
      const Vec3 point = random.in_box(boxes[i]);
      if (!contains(i, point)) continue;
      bool covered = false;
      bvh.near({point, point},
               [&](Index j) { covered = covered || (j != i && contains(j, point)); });
      whole += extent.x * extent.y * extent.z;
      buried += covered ? extent.x * extent.y * extent.z : 0;
    }
  }
  return buried / whole;
}

}  // namespace shatter::testing
