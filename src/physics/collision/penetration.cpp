#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <algorithm>

#include "physics/bullet/bullet_math.h"
#include "physics/collision/distance.h"

namespace shatter {
namespace {

/// The core of a hull as Bullet sees it, in units that suit its fixed tolerances.
class CoreShape final : public btConvexInternalShape {
 public:
  CoreShape(const Hull& hull, double scale) : hull_(&hull), scale_(scale) {
    m_shapeType = CUSTOM_POLYHEDRAL_SHAPE_TYPE;  // With any other, Bullet skips the overrides.
    m_collisionMargin = 0;
  }

  [[nodiscard]] btVector3 localGetSupportingVertexWithoutMargin(
      const btVector3& direction) const override {
    return to_bullet(hull_->vertex(hull_->support(from_bullet(direction))) * scale_);
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions,
                                                         btVector3* vertices,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) {
      vertices[i] = localGetSupportingVertexWithoutMargin(directions[i]);
    }
  }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override {
    inertia.setZero();
  }
  [[nodiscard]] const char* getName() const override { return "Core"; }

 private:
  const Hull* hull_;
  double scale_;
};

}  // namespace

Separation penetration(const HullPairView& pair) {
  const double unit = std::min(pair.a.size(), pair.b.size());
  const CoreShape a(pair.a, 1 / unit);
  const CoreShape b(pair.b, 1 / unit);
  const btTransform place_b(to_bullet(pair.turn), to_bullet(pair.offset / unit));
  const Vec3 apart = normalized(-pair.offset);
  const Mat3 to_b = transposed(pair.turn);

  btGjkEpaSolver2::sResults result{};
  const btTransform& place_a = btTransform::getIdentity();
  const bool found =
      btGjkEpaSolver2::Penetration(&a, place_a, &b, place_b, to_bullet(apart), result, false);
  if (found || btGjkEpaSolver2::Distance(&a, place_a, &b, place_b, to_bullet(apart), result)) {
    const Vec3 normal = normalized(from_bullet(result.normal), apart);
    const Vec3 on_a = from_bullet(result.witnesses[0]) * unit;
    const Vec3 on_b = from_bullet(result.witnesses[1]) * unit;
    if (is_finite(normal) && is_finite(on_a) && is_finite(on_b)) {
      return {std::min(dot(on_a - on_b, normal), 0.0), normal, on_a, to_b * (on_b - pair.offset)};
    }
  }
  // The cores only just touch. Let the margins part them along the line of their centres.
  const Vec3 between = pair.offset * (pair.a.size() / (pair.a.size() + pair.b.size()));
  return {0, apart, between, to_b * (between - pair.offset)};
}

}  // namespace shatter
