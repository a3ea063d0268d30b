#pragma once

// For the few source files that call Bullet. No other header includes this one.

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "physics/bullet/bullet_math.h"
#include "physics/world/joint.h"
#include "physics/world/settings.h"

namespace shatter {

/// Bullet's twin of one of our bodies, in the units of the WorldSettings.
struct BulletBody {
  BulletBody(const RigidBody& body, const WorldSettings& settings);

  /// Gives it the pose of `body`, or `body` its own.
  void take_pose(const RigidBody& body, const WorldSettings& settings);
  void give_pose(RigidBody& body, const WorldSettings& settings) const;

  btRigidBody rigid{0, nullptr, nullptr};
  Quat axes;  ///< Bullet keeps a body along its principal axes.
};

/// N s or N m s for each of Bullet's units of a row's impulse.
[[nodiscard]] double impulse_unit(const JointRow& row, const WorldSettings& settings);
[[nodiscard]] JointRow in_bullet_units(const JointRow& row, const WorldSettings& settings);

/// Bullet does not check what it allocates. After this, running out throws std::bad_alloc.
void check_bullet_allocations();

}  // namespace shatter
