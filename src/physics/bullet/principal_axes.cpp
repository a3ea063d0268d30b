#include "physics/bullet/principal_axes.h"

#include "physics/bullet/bullet_math.h"

namespace shatter {

PrincipalAxes principal_axes(const Mat3& inertia) {
  const double scale = trace(inertia);
  if (!(scale > 0)) return {};
  btMatrix3x3 moments = to_bullet(inertia * (1 / scale));
  btMatrix3x3 axes;
  moments.diagonalize(axes, 1e-5F, 20);
  return {from_bullet(axes), Vec3{moments[0][0], moments[1][1], moments[2][2]} * scale};
}

}  // namespace shatter
