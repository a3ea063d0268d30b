#include "physics/bullet/principal_axes.h"

#include "physics/bullet/bullet_math.h"

namespace shatter {

PrincipalAxes principal_axes(const Mat3& inertia) {
  // About its own length, a needle would spin up faster than any step can follow.
  constexpr double least_moment_share = 0.01;
  const double scale = trace(inertia);
  if (!(scale > 0)) return {};
  btMatrix3x3 moments = to_bullet(inertia * (1 / scale));
  btMatrix3x3 axes;
  moments.diagonalize(axes, 1e-5F, 20);
  const Vec3 along = Vec3{moments[0][0], moments[1][1], moments[2][2]} * scale;
  const double least = least_moment_share * along[max_axis(along)];
  return {from_bullet(axes), max_each(along, {least, least, least})};
}

}  // namespace shatter
