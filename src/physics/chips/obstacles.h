#pragma once

#include <optional>
#include <vector>

#include "geometry/plane.h"
#include "geometry/search/surface_index.h"
#include "physics/options.h"
#include "scene/motion.h"

namespace shatter {

/// Where a chip meets something.
struct ChipContact {
  double share = 0;  ///< Of its way in the frame.
  Vec3 at;           ///< Where its centre is put, at the frame's end.
  Vec3 normal;
  Vec3 shift;  ///< How far the obstacle moves there in the frame.
  Index obstacle = no_index;
};

/// What chips bounce off: the ground, colliders, and shards whose motion is known already. Nothing
/// is pushed back. The motion and the options must outlive it.
class Obstacles {
 public:
  Obstacles(const Motion& motion, const SimulationOptions& options);

  /// Readies the queries for the time from the frame before `frame` up to it.
  void go_to(int frame);

  /// The first solid that a ball enters on its way. A shard that it starts in is passed through, as
  /// the hull of the shard that a chip comes from must be.
  [[nodiscard]] std::optional<ChipContact> sweep(const Vec3& from, const Vec3& to, double radius,
                                                 bool with_shards) const;

  /// The face of a collider that is within `reach` of a point, along `down`, at the frame's end.
  [[nodiscard]] std::optional<ChipContact> floor_under(const Vec3& point, const Vec3& down,
                                                       double reach) const;

  /// The ground and the colliders that are planes, at the frame's end.
  [[nodiscard]] const std::vector<Plane>& planes() const { return planes_; }

  [[nodiscard]] bool has_moved(Index obstacle) const {
    return solids_[obstacle].before != solids_[obstacle].after;
  }

 private:
  struct Obstacle {
    Index shard = no_index;
    const Prop* prop = nullptr;  ///< If it is no shard.
    Vec3 pivot;
    Box box;                   ///< At rest, as are the next two.
    std::vector<Plane> faces;  ///< If it is convex.
    std::optional<SurfaceIndex> mesh;
    Pose before, after;
  };

  void add_convex(Obstacle obstacle, const Surface& hull);
  [[nodiscard]] std::optional<ChipContact> sweep_one(Index index, const Vec3& from, const Vec3& to,
                                                     double radius) const;

  const Motion* motion_;
  std::vector<Obstacle> solids_;
  std::vector<Box> swept_;  ///< Per solid.
  Bvh bvh_;
  std::vector<Plane> planes_;
};

}  // namespace shatter
