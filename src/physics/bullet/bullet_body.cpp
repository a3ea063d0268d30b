#include "physics/bullet/bullet_body.h"

#include <cstdlib>
#include <mutex>
#include <new>

#include "physics/bullet/principal_axes.h"

namespace shatter {

BulletBody::BulletBody(const RigidBody& body, const WorldSettings& settings) {
  rigid.setFlags(0);  // No gyroscopic term: a free shard keeps its spin and its energy.
  if (body.mass > 0) {
    const PrincipalAxes principal = principal_axes(body.inertia);
    const double unit = settings.unit_mass * settings.unit_length * settings.unit_length;
    axes = principal.rotation;
    rigid.setMassProps(to_bullet(body.mass / settings.unit_mass),
                       to_bullet(principal.moments / unit));
  } else {
    rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  }
}

void BulletBody::take_pose(const RigidBody& body, const WorldSettings& settings) {
  const btTransform place(to_bullet(to_matrix(body.pose.rotation * axes)),
                          to_bullet((body.pose.position - settings.origin) / settings.unit_length));
  rigid.setCenterOfMassTransform(place);
  rigid.setInterpolationWorldTransform(place);
}

void BulletBody::give_pose(RigidBody& body, const WorldSettings& settings) const {
  const btTransform& place = rigid.getWorldTransform();
  const Quat rotation = from_bullet(place.getBasis()) * inverse(axes);
  body.set_pose({settings.origin + from_bullet(place.getOrigin()) * settings.unit_length,
                 dot(rotation, body.pose.rotation) < 0 ? -rotation : rotation});
}

double impulse_unit(const JointRow& row, const WorldSettings& settings) {
  return settings.unit_mass * settings.unit_length *
         (row.axis == Vec3{} ? settings.unit_length : 1);
}

JointRow in_bullet_units(const JointRow& row, const WorldSettings& settings) {
  const double length = row.axis == Vec3{} ? 1 : settings.unit_length;
  const double unit = impulse_unit(row, settings);
  JointRow scaled{row.axis,           {row.turns[0] / length, row.turns[1] / length},
                  row.speed / length, row.lower / unit,
                  row.upper / unit,   row.impulse / unit};
  if (row.drift_speed) scaled.drift_speed = *row.drift_speed / length;
  return scaled;
}

void check_bullet_allocations() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Bullet's own functions are malloc and free too, so what it holds already stays valid.
    btAlignedAllocSetCustom(
        [](std::size_t size) {
          void* memory = std::malloc(size);  // NOLINT(cppcoreguidelines-no-malloc)
          if (memory == nullptr) throw std::bad_alloc();
          return memory;
        },
        nullptr);
  });
}

}  // namespace shatter
