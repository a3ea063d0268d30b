#include "physics/bullet/stock_world.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <deque>

#include "physics/bullet/bullet_body.h"

namespace shatter {
namespace {

/// In typical masses. Bullet ignores the contacts of a body that is ten times heavier still.
constexpr btScalar heaviest_stock_body = 1e6F;

/// Of its thickness: the ball that Bullet sweeps along the way of a fast body.
constexpr double swept_share = 0.4;

/// Bullet multiplies the friction of two bodies. This gives each contact the world's instead.
class FrictionDispatcher final : public btCollisionDispatcher {
 public:
  FrictionDispatcher(btCollisionConfiguration* configuration, const std::vector<RigidBody>& bodies,
                     const WorldSettings& settings)
      : btCollisionDispatcher(configuration), bodies_(&bodies), settings_(&settings) {}

  void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                 btDispatcher* dispatcher) override {
    btCollisionDispatcher::dispatchAllCollisionPairs(pairs, info, dispatcher);
    for (int i = 0; i < getNumManifolds(); ++i) {
      btPersistentManifold& manifold = *getManifoldByIndexInternal(i);
      const RigidBody& a = (*bodies_)[manifold.getBody0()->getUserIndex()];
      const RigidBody& b = (*bodies_)[manifold.getBody1()->getUserIndex()];
      for (int k = 0; k < manifold.getNumContacts(); ++k) {
        btManifoldPoint& point = manifold.getContactPoint(k);
        point.m_combinedFriction = to_bullet(settings_->friction_between(a, b));
        point.m_combinedRestitution = to_bullet(settings_->restitution_between(a, b));
      }
    }
  }

 private:
  const std::vector<RigidBody>* bodies_;
  const WorldSettings* settings_;
};

/// A joint, as a constraint of Bullet's.
class RowConstraint final : public btTypedConstraint {
 public:
  RowConstraint(btRigidBody& a, btRigidBody& b, Joint& joint, const WorldSettings& settings)
      : btTypedConstraint(D6_CONSTRAINT_TYPE, a, b), joint_(&joint), settings_(&settings) {
    constexpr int iterations = 200;  // Bullet starts each joint from nothing in each step.
    setOverrideNumSolverIterations(iterations);
    setJointFeedback(&feedback_);
  }

  void getInfo1(btConstraintInfo1* info) override { *info = {static_cast<int>(joint_->count), 0}; }

  void getInfo2(btConstraintInfo2* info) override {
    std::ptrdiff_t at = 0;
    const auto put = [&](btScalar* to, const Vec3& v) {
      std::copy_n(to_bullet(v).m_floats, 3, to + at);
    };
    for (const JointRow& given : joint_->rows()) {
      const JointRow row = in_bullet_units(given, *settings_);
      put(info->m_J1linearAxis, row.axis);
      put(info->m_J2linearAxis, -row.axis);
      put(info->m_J1angularAxis, row.turns[0]);
      put(info->m_J2angularAxis, row.turns[1]);
      info->m_constraintError[at] = to_bullet(row.speed + row.drift_speed.value_or(0));
      info->m_lowerLimit[at] = std::max(to_bullet(row.lower), -SIMD_INFINITY);
      info->m_upperLimit[at] = std::min(to_bullet(row.upper), SIMD_INFINITY);
      at += info->rowskip;
    }
  }

  void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
  [[nodiscard]] btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }

  /// Works each row's impulse out from Bullet's sums. The rows that slide come first, and each kind
  /// is at right angles to its like.
  const Joint& report(double seconds) {
    const double unit = settings_->unit_mass * settings_->unit_length * seconds;
    const Vec3 push = from_bullet(feedback_.m_appliedForceBodyA) * unit;
    Vec3 twist = from_bullet(feedback_.m_appliedTorqueBodyA) * (unit * settings_->unit_length);
    for (JointRow& row : joint_->rows()) {
      row.impulse = row.axis == Vec3{} ? dot(twist, row.turns[0]) : dot(push, row.axis);
      twist -= row.turns[0] * row.impulse;
    }
    return *joint_;
  }

 private:
  Joint* joint_;
  const WorldSettings* settings_;
  btJointFeedback feedback_{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
};

struct StockBody {
  StockBody(const RigidBody& body, const WorldSettings& settings) : twin(body, settings) {
    const btScalar excess = std::max(1.0F, twin.rigid.getMass() / heaviest_stock_body);
    mass = twin.rigid.getMass() / excess;
    inertia = twin.rigid.getLocalInertia() / excess;
  }

  BulletBody twin;
  btScalar mass = 0;  ///< While it is awake.
  btVector3 inertia;
  std::unique_ptr<btTriangleMesh> triangles;
  std::vector<std::unique_ptr<btCollisionShape>> shapes;  ///< The last is the whole body's.
};

}  // namespace

struct StockWorld::Machinery {
  Machinery(std::vector<RigidBody>& all, const Collisions& hulls, const WorldSettings& given)
      : bodies(all), shapes(hulls), settings(given), dispatcher(&configuration, all, settings) {
    world.setGravity(to_bullet(settings.gravity / settings.unit_length));
    world.setForceUpdateAllAabbs(false);
  }

  /// A point of rest space, in the axes and units of a body's twin.
  [[nodiscard]] btVector3 local(Index index, const Vec3& at_rest) const {
    const Vec3 arm = (at_rest - bodies[index].pivot) / settings.unit_length;
    return to_bullet(rotate(inverse(members[index]->twin.axes), arm));
  }

  StockBody& create(Index index) {
    members.resize(bodies.size());
    members[index] = std::make_unique<StockBody>(bodies[index], settings);
    return *members[index];
  }

  void enlist(Index index) {
    StockBody& member = *members[index];
    btRigidBody& rigid = member.twin.rigid;
    rigid.setCollisionShape(member.shapes.back().get());
    rigid.setUserIndex(static_cast<int>(index));
    member.twin.take_pose(bodies[index], settings);
    const int group =
        member.mass > 0 ? btBroadphaseProxy::DefaultFilter : btBroadphaseProxy::StaticFilter;
    world.addRigidBody(&rigid, group, member.mass > 0 ? ~0 : ~group);
  }

  [[nodiscard]] std::unique_ptr<btCollisionShape> shape_of(Index index, const Hull& hull) const {
    const btScalar margin = to_bullet(hull.margin() / settings.unit_length);
    if (hull.vertex_count() == 1) return std::make_unique<btSphereShape>(margin);
    auto shape = std::make_unique<btConvexHullShape>();
    shape->setMargin(margin);
    for (Index v = 0; v < hull.vertex_count(); ++v) {
      shape->addPoint(local(index, hull.centre() + hull.vertex(v)), false);
    }
    shape->recalcLocalAabb();
    return shape;
  }

  void send(Index index, double seconds) {
    const RigidBody& body = bodies[index];
    StockBody& member = *members[index];
    btRigidBody& rigid = member.twin.rigid;
    const bool awake = body.state == BodyState::awake;
    rigid.forceActivationState(body.moves() ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
    if (member.mass > 0) {
      rigid.setMassProps(awake ? member.mass : 0, awake ? member.inertia : btVector3(0, 0, 0));
    }
    if (body.moves()) member.twin.take_pose(body, settings);
    rigid.updateInertiaTensor();
    const Vec3 velocity = body.velocity - settings.gravity * (awake ? seconds : 0);
    rigid.setLinearVelocity(to_bullet(velocity / settings.unit_length));
    rigid.setAngularVelocity(to_bullet(body.spin));
    // Bullet would work a kinematic body's velocity out from its last move, a step late.
    if (member.mass == 0) rigid.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT);
  }

  void receive(Index index, double seconds) {
    RigidBody& body = bodies[index];
    BulletBody& twin = members[index]->twin;
    if (body.state == BodyState::driven) {
      btTransform next;
      twin.rigid.predictIntegratedTransform(to_bullet(seconds), next);
      twin.rigid.setWorldTransform(next);
      world.updateSingleAabb(&twin.rigid);
    } else {
      body.take_velocity(from_bullet(twin.rigid.getLinearVelocity()) * settings.unit_length,
                         from_bullet(twin.rigid.getAngularVelocity()));
    }
    if (body.velocity != Vec3{} || body.spin != Vec3{}) twin.give_pose(body, settings);
  }

  [[nodiscard]] Index hull_of(Index index, int child) const {
    const std::vector<Index>& hulls = bodies[index].hulls;
    const bool is_compound = members[index]->shapes.back()->isCompound();
    return hulls[is_compound ? std::clamp<int>(child, 0, static_cast<int>(hulls.size()) - 1) : 0];
  }

  void add_contacts(const btPersistentManifold& manifold, std::vector<ContactPoint>& contacts) {
    const auto a = static_cast<Index>(manifold.getBody0()->getUserIndex());
    const auto b = static_cast<Index>(manifold.getBody1()->getUserIndex());
    if (bodies[a].state != BodyState::awake && bodies[b].state != BodyState::awake) return;
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold.getContactPoint(k);
      if (!(point.m_appliedImpulse > 0)) continue;
      const btVector3 impulse = point.m_normalWorldOnB * point.m_appliedImpulse +
                                point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                                point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
      contacts.push_back(
          {.bodies = {a, b},
           .hulls = {hull_of(a, point.m_index0), hull_of(b, point.m_index1)},
           .at = settings.origin + from_bullet(point.m_positionWorldOnB) * settings.unit_length,
           .normal = from_bullet(point.m_normalWorldOnB),
           .impulse = from_bullet(impulse) * (settings.unit_mass * settings.unit_length)});
    }
  }

  std::vector<RigidBody>& bodies;
  const Collisions& shapes;
  WorldSettings settings;
  std::vector<std::unique_ptr<StockBody>> members;  ///< Per body. They outlive the world.
  btRigidBody nothing{0, nullptr, nullptr};         ///< What a joint to the world is tied to.
  btDefaultCollisionConfiguration configuration;
  FrictionDispatcher dispatcher;
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

StockWorld::StockWorld(std::vector<RigidBody>& bodies, const Collisions& shapes,
                       const WorldSettings& settings)
    : machinery_(std::make_unique<Machinery>(bodies, shapes, settings)) {}

StockWorld::~StockWorld() = default;

void StockWorld::add_body(Index index) {
  Machinery& m = *machinery_;
  StockBody& member = m.create(index);
  const std::vector<Index>& hulls = m.bodies[index].hulls;
  for (const Index hull : hulls) member.shapes.push_back(m.shape_of(index, m.shapes.hull(hull)));
  if (hulls.size() > 1) {
    auto compound = std::make_unique<btCompoundShape>();
    for (const auto& shape : member.shapes) {
      compound->addChildShape(btTransform::getIdentity(), shape.get());
    }
    member.shapes.push_back(std::move(compound));
  } else {
    const Hull& hull = m.shapes.hull(hulls.front());
    const double radius = swept_share * hull.thickness() / m.settings.unit_length;
    member.twin.rigid.setCcdSweptSphereRadius(to_bullet(radius));
    member.twin.rigid.setCcdMotionThreshold(to_bullet(radius));
  }
  m.enlist(index);
}

void StockWorld::add_mesh(Index index, const Surface& at_rest) {
  Machinery& m = *machinery_;
  StockBody& member = m.create(index);
  member.triangles = std::make_unique<btTriangleMesh>();
  for (std::size_t t = 0; t < at_rest.triangles.size(); ++t) {
    const auto [a, b, c] = at_rest.corners(t);
    member.triangles->addTriangle(m.local(index, a), m.local(index, b), m.local(index, c));
  }
  member.shapes.push_back(std::make_unique<btBvhTriangleMeshShape>(member.triangles.get(), false));
  m.enlist(index);
}

void StockWorld::add_plane(Index index, const Plane& at_rest) {
  Machinery& m = *machinery_;
  const double offset = -at_rest.height_of(m.bodies[index].pivot) / m.settings.unit_length;
  m.create(index).shapes.push_back(
      std::make_unique<btStaticPlaneShape>(to_bullet(at_rest.normal), to_bullet(offset)));
  m.enlist(index);
}

void StockWorld::remove(Index body) {
  machinery_->world.removeRigidBody(&machinery_->members[body]->twin.rigid);
  machinery_->members[body].reset();
}

std::vector<ContactPoint> StockWorld::advance(std::span<Joint> joints, double seconds) {
  Machinery& m = *machinery_;
  for (Index index = 0; index < m.members.size(); ++index) {
    if (m.members[index]) m.send(index, seconds);
  }
  m.world.getSolverInfo().m_restitutionVelocityThreshold =
      to_bullet(m.settings.bouncing_speed(seconds) / m.settings.unit_length);
  std::deque<RowConstraint> constraints;
  const auto rigid_of = [&](Index body) -> btRigidBody& {
    return body == no_index ? m.nothing : m.members[body]->twin.rigid;
  };
  for (Joint& joint : joints) {
    btRigidBody &a = rigid_of(joint.bodies[0]), &b = rigid_of(joint.bodies[1]);
    if (a.getInvMass() + b.getInvMass() == 0) continue;
    m.world.addConstraint(&constraints.emplace_back(a, b, joint, m.settings), joint.count > 1);
  }
  m.world.stepSimulation(to_bullet(seconds), 0);
  for (RowConstraint& constraint : constraints) {
    m.world.removeConstraint(&constraint);
    note_push(m.bodies, constraint.report(seconds));
  }

  std::vector<ContactPoint> contacts;
  for (int i = 0; i < m.dispatcher.getNumManifolds(); ++i) {
    m.add_contacts(*m.dispatcher.getManifoldByIndexInternal(i), contacts);
  }
  for (Index index = 0; index < m.members.size(); ++index) {
    if (m.bodies[index].moves()) m.receive(index, seconds);
  }
  for (const ContactPoint& contact : contacts) note_push(m.bodies, contact);
  return contacts;
}

}  // namespace shatter
