// Yuksel, "Sample Elimination for Generating Poisson Disk Sample Sets" (2015): remove the most
// crowded point until few enough are left.

#include "geometry/blue_noise.h"

#include <algorithm>
#include <queue>

#include "base/parallel.h"
#include "geometry/bvh.h"

namespace shatter {
namespace {

/// Candidate points, and how much each pair crowds the other.
class Crowd {
 public:
  Crowd(const Surface& surface, std::span<const SurfaceSample> candidates,
        std::span<const double> area_each, double kept_share)
      : nearest_counted_(0.65 * (1 - kept_share * std::sqrt(kept_share))) {
    std::vector<Box> boxes(candidates.size());
    for (std::size_t i = 0; i < boxes.size(); ++i)
      boxes[i].add(position_of(surface, candidates[i]));
    bvh_ = Bvh(boxes);
    members_.reserve(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      // The spacing of a hexagonal lattice that gives each point this area.
      const double reach = std::sqrt(area_each[i] * 2 / std::sqrt(3.0));
      const Vec3 normal = normalized(surface.area_vector(candidates[i].triangle));
      members_.push_back({boxes[i].min, reach, to_float(normal)});
    }
  }

  /// Calls `visit(j, crowding)` for each neighbour of `i` that is not `gone`.
  template <typename Visit>
  void neighbours(Index i, const std::vector<bool>& gone, Visit&& visit) const {
    const Member& self = members_[i];
    bvh_.near(Box{self.position, self.position}.padded(self.reach), [&](Index j) {
      if (j == i || gone[j]) return;
      const Member& other = members_[j];
      const double reach = std::min(self.reach, other.reach);
      const double apart_squared = length_squared(other.position - self.position);
      if (apart_squared >= reach * reach) return;
      // The two sides of a thin wall each get their full share.
      if (dot(to_double(self.normal), to_double(other.normal)) < -0.9) return;
      const double near = 1 - std::max(std::sqrt(apart_squared) / reach, nearest_counted_);
      const double fourth_power = (near * near) * (near * near);
      visit(j, fourth_power * fourth_power);
    });
  }

  /// Every point, with neighbours close together in the list.
  [[nodiscard]] const std::vector<Index>& in_spatial_order() const { return bvh_.items(); }

 private:
  struct Member {
    Vec3 position;
    double reach = 0;
    Vec3f normal;
  };

  double nearest_counted_;  ///< As a part of the reach. The paper's "weight limiting".
  Bvh bvh_;
  std::vector<Member> members_;
};

}  // namespace

std::vector<SurfaceSample> thin_to_blue_noise(const Surface& surface,
                                              std::span<const SurfaceSample> candidates,
                                              std::span<const double> area_each,
                                              std::size_t count) {
  const std::size_t size = candidates.size();
  if (count >= size) return {candidates.begin(), candidates.end()};
  const Crowd crowd(surface, candidates, area_each,
                    static_cast<double>(count) / static_cast<double>(size));

  using Entry = std::pair<double, Index>;
  std::vector<bool> gone(size);
  std::vector<double> crowding(size);
  std::vector<Entry> entries(size);
  parallel_blocks(size, 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; ++k) {
      const Index i = crowd.in_spatial_order()[k];
      crowd.neighbours(i, gone, [&](Index, double amount) { crowding[i] += amount; });
      entries[k] = {crowding[i], i};
    }
  });

  // Crowding only falls, so an entry that is out of date can wait until it reaches the top.
  std::priority_queue queue(std::less<>{}, std::move(entries));
  while (queue.size() > count) {
    const auto [listed, i] = queue.top();
    queue.pop();
    if (listed > crowding[i]) {
      queue.emplace(crowding[i], i);
      continue;
    }
    gone[i] = true;
    crowd.neighbours(i, gone, [&](Index j, double amount) { crowding[j] -= amount; });
  }

  std::vector<SurfaceSample> kept;
  kept.reserve(count);
  for (std::size_t i = 0; i < size; ++i) {
    if (!gone[i]) kept.push_back(candidates[i]);
  }
  return kept;
}

}  // namespace shatter
