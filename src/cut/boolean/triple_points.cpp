#include "cut/boolean/triple_points.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/cancellation.h"

namespace shatter {
namespace {

/// The height of the end of a seam, with an exact sign, though a crossing is not on the grid.
double height_of_end(const Surface& surface, const EdgeCrossings& crossings, Index end,
                     const ExactTriangle& plane) {
  const Index first_crossing = crossings.all().front().position;
  if (end < first_crossing) return static_cast<double>(plane.height_of(surface.positions[end]));
  const EdgeCrossing& crossing = crossings.all()[end - first_crossing];
  const Vec3& low = surface.positions[crossing.low];
  const Vec3& high = surface.positions[crossing.high];
  const ExactTriangle crossed(surface.corners(crossing.triangle));
  const Wide from = crossed.height_of(low);
  const Wide to = crossed.height_of(high);
  return difference_of_products(plane.height_of(high), from, plane.height_of(low), to) /
         static_cast<double>(from - to);
}

Passage through_plane(const Surface& surface, const EdgeCrossings& crossings, Index seam,
                      Index triangle) {
  const ExactTriangle plane(surface.corners(triangle));
  const auto [from, to] = crossings.seams()[seam].ends;
  const double start = height_of_end(surface, crossings, from, plane);
  const double end = height_of_end(surface, crossings, to, plane);
  if (start == 0 || end == 0 || (start > 0) == (end > 0)) return {};
  return {start > 0 ? 1 : -1, start / (start - end)};
}

}  // namespace

std::vector<SeamCrossing> find_triple_points(WorkingSurface& work, const EdgeCrossings& crossings,
                                             double slack) {
  const std::vector<TriangleSeam>& seams = crossings.seams();
  std::vector<Index> first_seam(work.on_grid.triangles.size() + 1);
  for (const TriangleSeam& seam : seams) ++first_seam[seam.first + 1];
  std::partial_sum(first_seam.begin(), first_seam.end(), first_seam.begin());

  // For triangles a < b < c, each seam is named after the two that make it.
  std::vector<SeamCrossing> found;
  for (Index ab = 0; ab < seams.size(); ++ab) {
    throw_if_cancelled();
    const Index a = seams[ab].first;
    const Index b = seams[ab].second;
    const auto end_of_a = seams.begin() + first_seam[a + 1];
    for (Index bc = first_seam[b]; bc < first_seam[b + 1]; ++bc) {
      const Index c = seams[bc].second;
      const auto match =
          std::ranges::lower_bound(seams.begin() + ab, end_of_a, c, {}, &TriangleSeam::second);
      if (match == end_of_a) break;
      if (match->second != c) continue;
      const auto ac = static_cast<Index>(match - seams.begin());
      const Passage on_ab = through_plane(work.on_grid, crossings, ab, c);
      if (on_ab.step == 0) continue;
      const Passage on_ac = through_plane(work.on_grid, crossings, ac, b);
      if (on_ac.step == 0) continue;
      const Index position =
          place_on_segment(work, {seams[ab].ends[0], seams[ab].ends[1]}, on_ab.t, c, slack);
      found.push_back({ab, on_ab, position});
      found.push_back({ac, on_ac, position});
      found.push_back({bc, through_plane(work.on_grid, crossings, bc, a), position});
    }
  }
  std::ranges::sort(found, {}, [](const SeamCrossing& crossing) {
    return std::tie(crossing.seam, crossing.passage.t, crossing.position);
  });
  return found;
}

}  // namespace shatter
