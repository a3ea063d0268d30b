#include "geometry/search/surface_index.h"

#include <gtest/gtest.h>

#include "geometry/random.h"
#include "geometry/zone.h"

namespace shatter {

TEST(SurfaceIndex, RaysThroughEdgesAndCornersCountOnce) {
  Surface boxes = box_surface({{-1, -1, -1}, {1, 1, 1}});
  append(boxes, box_surface({{2, 0, 0}, {3, 1, 1}}));
  const SurfaceIndex index(boxes);
  EXPECT_TRUE(index.contains({0, 0, 0}));
  EXPECT_TRUE(index.contains({0, 0.5, 0.5}));
  EXPECT_FALSE(index.contains({-2, 0, 0}));
  EXPECT_FALSE(index.contains({-2, 1, 1}));
}

TEST(SurfaceIndex, AgreesWithAnExactSphere) {
  const Surface sphere = sphere_surface({{}, 1}, 48);
  const SurfaceIndex index(sphere);
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Vec3 direction = random.direction();
    const double radius = i % 2 == 0 ? random.uniform(0.1, 0.99) : random.uniform(1.01, 3);
    const Vec3 point = direction * radius;
    EXPECT_EQ(index.contains(point), radius < 1);
    EXPECT_NEAR(index.nearest(point).value().distance, std::abs(radius - 1), 2e-3);
    const SurfacePoint hit = index.first_hit(direction * 3, -direction).value();
    EXPECT_NEAR(hit.distance, 2, 2e-3);
    const auto [a, b, c] = sphere.corners(hit.triangle);
    EXPECT_LT(distance(a + (b - a) * hit.b1 + (c - a) * hit.b2, hit.position), 1e-9);
  }
  EXPECT_FALSE(index.nearest({3, 0, 0}, 1.5));
}

TEST(Zone, TouchesASolidThatHasNoCornerInIt) {
  const Surface bar = box_surface({{-5, -1, -1}, {5, 1, 1}});
  const auto touches = [&](const Zone& zone) { return ZoneTest(zone).touches(bar); };
  EXPECT_TRUE(touches({.box = Box{{-0.1, -9, -9}, {0.1, 9, 9}}}));
  EXPECT_TRUE(touches({.box = Box{{-0.1, -0.1, -0.1}, {0.1, 0.1, 0.1}}}));
  EXPECT_TRUE(touches({.sphere = Sphere{{0, 1.5, 0}, 0.6}}));
  EXPECT_FALSE(touches({.sphere = Sphere{{0, 1.5, 1.5}, 0.6}}));
  EXPECT_TRUE(touches({.mesh = {"", sphere_surface({{0, 1.5, 0}, 0.6})}}));
  EXPECT_FALSE(touches({.mesh = {"", sphere_surface({{0, 1.5, 1.5}, 0.6})}}));
}

}  // namespace shatter
