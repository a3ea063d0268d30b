#include "pattern/natural/size_law.h"

#include <algorithm>

#include "geometry/measure.h"

namespace shatter {

std::vector<double> fragment_shares(int count, double flatness) {
  // The largest few in a hundred are alike, or one fragment would hold a third of the body.
  const double cut_off = std::max(2.0, 0.035 * count);
  const double exponent = std::lerp(0.65, 0.52, flatness);
  std::vector<double> shares(count);
  double sum = 0;
  for (int rank = 1; rank <= count; ++rank) {
    sum += shares[rank - 1] = std::pow(std::hypot(rank, cut_off), -1 / exponent);
  }
  for (double& share : shares) share /= sum;
  return shares;
}

double flatness_of(const Surface& surface, bool shell, int count) {
  if (shell) return 1;
  const double one_side = area_of(surface) / 2;
  const double thickness = volume_of(surface) / one_side;
  if (!(thickness > 0)) return 1;
  return std::clamp((std::sqrt(one_side / count) / thickness - 0.4) / 2, 0.0, 1.0);
}

}  // namespace shatter
