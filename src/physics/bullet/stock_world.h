#pragma once

#include <memory>
#include <span>

#include "physics/collision/collisions.h"
#include "physics/world/joint.h"
#include "physics/world/settings.h"

namespace shatter {

/// The second path: a plain btDiscreteDynamicsWorld of btConvexHullShapes, which finds and solves
/// its own contacts. It is told which bodies sleep.
class StockWorld {
 public:
  StockWorld(std::vector<RigidBody>& bodies, const Collisions& shapes,
             const WorldSettings& settings);
  ~StockWorld();
  StockWorld(const StockWorld&) = delete;
  StockWorld& operator=(const StockWorld&) = delete;

  /// As in World.
  void add_body(Index body);
  void add_mesh(Index body, const Surface& at_rest);
  void add_plane(Index body, const Plane& at_rest);
  void remove(Index body);

  /// Takes the bodies `seconds` ahead, from velocities that hold the step's gravity. Returns the
  /// contacts that pushed, which have no warm start.
  [[nodiscard]] std::vector<ContactPoint> advance(std::span<Joint> joints, double seconds);

 private:
  struct Machinery;
  std::unique_ptr<Machinery> machinery_;
};

}  // namespace shatter
