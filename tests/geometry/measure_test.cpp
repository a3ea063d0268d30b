#include "geometry/measure.h"

#include <gtest/gtest.h>

#include "geometry/shapes.h"

namespace shatter {

TEST(Measure, BoxFarFromTheOriginHasTheTextbookMassProperties) {
  const MassProperties mass = mass_properties(box_surface({{1e6, 0, 0}, {1e6 + 1, 2, 3}}));
  EXPECT_NEAR(mass.volume, 6, 1e-12);
  EXPECT_LT(distance(mass.centre, {1e6 + 0.5, 1, 1.5}), 1e-9);
  EXPECT_NEAR(mass.inertia.rows[0].x, 6 * (4 + 9) / 12.0, 1e-12);
  EXPECT_NEAR(mass.inertia.rows[2].z, 6 * (1 + 4) / 12.0, 1e-12);
  EXPECT_NEAR(mass.inertia.rows[0].y, 0, 1e-12);
}

TEST(Measure, SphericalShellHasTwoThirdsOfItsMassAsInertia) {
  const MassProperties mass = shell_mass_properties(sphere_surface({{}, 1}, 64), 0.001);
  EXPECT_NEAR(mass.volume, 4 * pi * 0.001, 1e-5);
  EXPECT_NEAR(mass.inertia.rows[1].y / mass.volume, 2.0 / 3, 1e-3);
}

TEST(Measure, SurfaceWithAMissingTriangleIsNotClosed) {
  Surface sphere = sphere_surface({{}, 1}, 64);
  EXPECT_TRUE(is_closed(sphere));
  EXPECT_NEAR(volume_of(sphere), 4 * pi / 3, 0.01);
  sphere.triangles.pop_back();
  EXPECT_FALSE(is_closed(sphere));
}

}  // namespace shatter
