#include "repair/weld.h"

#include <algorithm>
#include <bit>

#include "base/cancellation.h"
#include "base/index_table.h"
#include "geometry/disjoint_sets.h"
#include "geometry/random.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

constexpr double rounding_gap = 1e-6;   ///< Of the size: always welded.
constexpr double widest_crack = 5e-3;   ///< Of the size.
constexpr double crack_per_edge = 0.2;  ///< Of the shortest open edge at either end.

std::uint64_t hash_of_point(const Vec3& point) {
  // Adding zero makes -0 equal to 0.
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
  return mix_bits(bits(point.x) ^ mix_bits(bits(point.y) ^ mix_bits(bits(point.z))));
}

}  // namespace

std::size_t weld_equal(Surface& surface) {
  const std::vector<Vec3>& positions = surface.positions;
  IndexTable table(positions.size());
  std::vector<Index> first_equal(positions.size());
  std::size_t welded = 0;
  for (Index p = 0; p < positions.size(); ++p) {
    first_equal[p] = table.insert(hash_of_point(positions[p]), p,
                                  [&](Index other) { return positions[other] == positions[p]; });
    welded += first_equal[p] != p ? 1 : 0;
  }
  if (welded == 0) return 0;
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) corner = first_equal[corner];
  }
  return welded;
}

std::size_t weld_cracks(Surface& surface, const Edges& edges, double size) {
  if (edges.open_count() == 0) return 0;
  const std::vector<Vec3>& positions = surface.positions;
  std::vector<double> reach(positions.size(), infinity);
  for (Index edge = 0; edge < edges.count(); ++edge) {
    if (!edges.is_open(edge)) continue;
    const Index from = tail_of(surface, edges.sides(edge)[0]);
    const Index to = head_of(surface, edges.sides(edge)[0]);
    if (from == to) continue;
    const double gap = std::clamp(crack_per_edge * distance(positions[from], positions[to]),
                                  rounding_gap * size, widest_crack * size);
    for (const Index end : {from, to}) reach[end] = std::min(reach[end], gap);
  }
  std::vector<Index> ends;
  std::vector<Box> boxes;
  for (Index p = 0; p < positions.size(); ++p) {
    if (reach[p] == infinity) continue;
    ends.push_back(p);
    boxes.push_back({positions[p], positions[p]});
  }

  const Bvh bvh(boxes);
  DisjointSets sets(positions.size());
  std::size_t welded = 0;
  for (Index i = 0; i < ends.size(); ++i) {
    throw_if_cancelled();
    const Index p = ends[i];
    bvh.near(boxes[i].padded(reach[p]), [&](Index j) {
      const Index q = ends[j];
      if (j > i && distance(positions[p], positions[q]) <= std::min(reach[p], reach[q])) {
        welded += sets.join(p, q) ? 1 : 0;
      }
    });
  }
  for (Triangle& triangle : surface.triangles) {
    for (Index& corner : triangle) corner = sets.find(corner);
  }
  return welded;
}

}  // namespace shatter
