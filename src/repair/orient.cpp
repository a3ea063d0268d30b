#include "repair/orient.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/disjoint_sets.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

/// Spreads the facing of `seed` across the edges that have two triangles, and returns the patch
/// that it reached. `signs` is 1 to keep a triangle, -1 to turn it, and 0 until it is reached.
std::vector<Index> spread_facing(const Surface& surface, const Edges& edges, Index seed,
                                 std::vector<int>& signs) {
  std::vector<Index> patch{seed};
  signs[seed] = 1;
  double kept_area = 0;
  for (std::size_t next = 0; next < patch.size(); ++next) {
    const Index t = patch[next];
    kept_area += signs[t] * length(surface.area_vector(t));
    for (Index side = 3 * t; side < 3 * t + 3; ++side) {
      const Index twin = edges.twin(side);
      if (twin == no_index || signs[twin / 3] != 0) continue;
      signs[twin / 3] = -signs[t] * direction_of(surface, side) * direction_of(surface, twin);
      patch.push_back(twin / 3);
    }
  }
  if (kept_area < 0) {
    for (const Index t : patch) signs[t] = -signs[t];
  }
  return patch;
}

/// Where more than two triangles meet, turns whole patches for as long as that closes more.
void settle_junctions(const Surface& surface, const Edges& edges, Groups& patches,
                      std::vector<int>& signs) {
  std::vector<int> balance(edges.count());
  for (Index side = 0; side < 3 * signs.size(); ++side) {
    balance[edges.edge_of(side)] += signs[side / 3] * direction_of(surface, side);
  }
  // Returns the change in how unbalanced the edges are.
  const auto turn = [&](const std::vector<Index>& patch) {
    std::int64_t change = 0;
    for (const Index t : patch) {
      signs[t] = -signs[t];
      for (Index side = 3 * t; side < 3 * t + 3; ++side) {
        int& sum = balance[edges.edge_of(side)];
        change -= std::abs(sum);
        sum += 2 * signs[t] * direction_of(surface, side);
        change += std::abs(sum);
      }
    }
    return change;
  };
  std::stable_sort(patches.begin(), patches.end(),
                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
  constexpr int max_rounds = 8;
  bool improved = true;
  for (int round = 0; round < max_rounds && improved; ++round) {
    improved = false;
    for (const std::vector<Index>& patch : patches) {
      if (turn(patch) < 0) {
        improved = true;
      } else {
        turn(patch);
      }
    }
  }
}

/// 1 where a ray leaves through a triangle's front, -1 where it enters, and 0 for a miss.
int ray_crossing(const std::array<Vec3, 3>& corners, const Vec3& origin, const Vec3& direction) {
  const Vec3 a = corners[0] - origin;
  const Vec3 b = corners[1] - origin;
  const Vec3 c = corners[2] - origin;
  const Vec3 signs{dot(direction, cross(a, b)), dot(direction, cross(b, c)),
                   dot(direction, cross(c, a))};
  const double ahead = dot(a, cross(b, c));
  if (signs.x > 0 && signs.y > 0 && signs.z > 0 && ahead > 0) return 1;
  return signs.x < 0 && signs.y < 0 && signs.z < 0 && ahead < 0 ? -1 : 0;
}

/// Decides shells from the largest down, each by the larger ones around it.
class ShellNesting {
 public:
  ShellNesting(const Surface& surface, const Groups& shells)
      : surface_(surface),
        shells_(shells),
        bvh_(surface),
        shell_of_(surface.triangles.size(), no_index),
        signs_(shells.size()) {
    for (Index s = 0; s < shells.size(); ++s) {
      for (const Index t : shells[s]) shell_of_[t] = s;
    }
  }

  /// Returns whether it is inside out.
  bool decide(Index shell, double volume) {
    constexpr std::size_t max_probes = 32;
    const std::vector<Index>& triangles = shells_[shell];
    const std::size_t probes = std::min(triangles.size(), max_probes);
    std::size_t in_matter = 0;
    std::size_t in_turned = 0;
    for (std::size_t i = 0; i < probes && in_matter + in_turned >= i; ++i) {
      // Just inside the shell, so that a face which it shares with another does not decide.
      const Index t = triangles[i * triangles.size() / probes];
      const auto [a, b, c] = surface_.corners(t);
      const Vec3 inward = normalized(surface_.area_vector(t)) * (-1e-4 * std::cbrt(volume));
      const auto [before, after] = windings(a * 0.2873 + b * 0.3319 + c * 0.3808 + inward);
      in_matter += after > 0 && before >= 0 ? 1 : 0;
      in_turned += after > 0 && before < 0 ? 1 : 0;
    }
    const bool inverted = in_turned == probes ? volume > 0 : volume < 0 && in_matter < probes;
    signs_[shell] = inverted ? -1 : 1;
    return inverted;
  }

 private:
  /// Of the decided shells about a point: as they were given, and as they will be.
  [[nodiscard]] std::pair<int, int> windings(const Vec3& point) const {
    constexpr Vec3 direction{0.8216, 0.4519, 0.3475};  // Along nothing that a model is built on.
    const auto on_ray = [&](const Box& box) {
      double near = 0;
      double far = infinity;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        near = std::max(near, (box.min[axis] - point[axis]) / direction[axis]);
        far = std::min(far, (box.max[axis] - point[axis]) / direction[axis]);
      }
      return near <= far * (1 + 1e-9);
    };
    std::pair<int, int> sums;
    bvh_.walk(on_ray, [&](Index t) {
      if (shell_of_[t] == no_index || signs_[shell_of_[t]] == 0) return;
      const int crossing = ray_crossing(surface_.corners(t), point, direction);
      sums.first += crossing;
      sums.second += crossing * signs_[shell_of_[t]];
    });
    return sums;
  }

  const Surface& surface_;
  const Groups& shells_;
  Bvh bvh_;
  std::vector<Index> shell_of_;
  std::vector<int> signs_;  ///< Per shell; 0 until it is decided.
};

}  // namespace

std::vector<Index> disagreeing_triangles(const Surface& surface, const Edges& edges) {
  std::vector<Index> turned;
  if (edges.unbalanced_count() == 0) return turned;
  std::vector<int> signs(surface.triangles.size());
  Groups patches;
  for (Index t = 0; t < signs.size(); ++t) {
    if (signs[t] == 0) patches.push_back(spread_facing(surface, edges, t, signs));
  }
  if (patches.size() > 1) settle_junctions(surface, edges, patches, signs);
  for (Index t = 0; t < signs.size(); ++t) {
    if (signs[t] < 0) turned.push_back(t);
  }
  return turned;
}

Groups find_shells(const Surface& surface, const Edges& edges) {
  DisjointSets sets(surface.triangles.size());
  std::vector<Index> junctions;
  for (Index edge = 0; edge < edges.count(); ++edge) {
    const auto sides = edges.sides(edge);
    if (sides.size() == 2) sets.join(sides[0] / 3, sides[1] / 3);
    if (sides.size() > 2) junctions.push_back(edge);
  }
  // At a junction, the patches that end there join. Those that pass through it do not.
  std::vector<std::pair<Index, Index>> joins;
  std::vector<std::pair<Index, int>> patches;
  for (const Index edge : junctions) {
    patches.clear();
    for (const Index side : edges.sides(edge)) {
      patches.emplace_back(sets.find(side / 3), direction_of(surface, side));
    }
    std::sort(patches.begin(), patches.end());
    Index first_ending = no_index;
    int balance = 0;
    for (std::size_t i = 0; i < patches.size(); ++i) {
      balance += patches[i].second;
      if (i + 1 < patches.size() && patches[i + 1].first == patches[i].first) continue;
      if (std::exchange(balance, 0) == 0) continue;
      if (first_ending == no_index) first_ending = patches[i].first;
      joins.emplace_back(first_ending, patches[i].first);
    }
  }
  for (const auto& [a, b] : joins) sets.join(a, b);
  return groups_of(sets, surface.triangles.size());
}

double shell_volume(const Surface& surface, std::span<const Index> shell) {
  const Vec3 origin = surface.corners(shell[0])[0];
  double sum = 0;
  for (const Index t : shell) {
    sum += dot(surface.positions[surface.triangles[t][0]] - origin, surface.area_vector(t));
  }
  return sum / 3;
}

std::vector<bool> inverted_shells(const Surface& surface, const Groups& shells) {
  std::vector<double> volumes;
  for (const std::vector<Index>& shell : shells) volumes.push_back(shell_volume(surface, shell));
  std::vector<bool> inverted(shells.size());
  if (std::none_of(volumes.begin(), volumes.end(), [](double volume) { return volume < 0; })) {
    return inverted;
  }
  if (shells.size() == 1) return {true};

  std::vector<Index> order(shells.size());
  std::iota(order.begin(), order.end(), Index{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return std::abs(volumes[a]) > std::abs(volumes[b]); });
  ShellNesting nesting(surface, shells);
  for (const Index shell : order) inverted[shell] = nesting.decide(shell, volumes[shell]);
  return inverted;
}

}  // namespace shatter
