// Yuksel, "Sample Elimination for Generating Poisson Disk Sample Sets" (2015): remove the most
// crowded point until few enough are left.

#include "sampling/blue_noise.h"

#include <algorithm>
#include <queue>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "geometry/search/bvh.h"

namespace shatter {
namespace {

struct CrowdMember {
  Vec3 position;
  double reach = 0;  ///< Points further apart than this do not crowd each other.
  Vec3f normal;
  Index candidate = 0;
};

Bvh bvh_of_members(const std::vector<CrowdMember>& members) {
  std::vector<Box> boxes(members.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i].add(members[i].position);
  return Bvh(boxes);
}

/// With neighbours close together in memory.
std::vector<CrowdMember> crowd_members(const Surface& surface,
                                       std::span<const SurfaceSample> candidates,
                                       std::span<const double> area_each) {
  std::vector<CrowdMember> members(candidates.size());
  for (Index i = 0; i < members.size(); ++i) {
    // The spacing of a hexagonal lattice that gives each point this area.
    const double reach = std::sqrt(area_each[i] * 2 / std::sqrt(3.0));
    const Vec3 normal = normalized(surface.area_vector(candidates[i].triangle));
    members[i] = {position_of(surface, candidates[i]), reach, to_float(normal), i};
  }
  std::vector<CrowdMember> sorted(members.size());
  std::ranges::transform(bvh_of_members(members).items(), sorted.begin(),
                         [&](Index i) { return members[i]; });
  return sorted;
}

/// Which members crowd each other, and how much.
class Crowd {
 public:
  Crowd(const std::vector<CrowdMember>& members, double kept_share)
      : members_(members),
        nearest_counted_(0.65 * (1 - kept_share * std::sqrt(kept_share))),
        lists_((members.size() + block - 1) / block),
        list_ends_(members.size()) {
    const Bvh bvh = bvh_of_members(members);
    parallel_blocks(members.size(), block, [&](std::size_t begin, std::size_t end) {
      std::vector<Index>& list = lists_[begin / block];
      for (std::size_t i = begin; i < end; ++i) {
        const Vec3& at = members[i].position;
        bvh.near(Box{at, at}.padded(members[i].reach), [&](Index j) {
          if (j != i && crowding(i, j) > 0) list.push_back(j);
        });
        list_ends_[i] = count_of(list);
      }
      list.shrink_to_fit();
    });
  }

  [[nodiscard]] std::span<const Index> neighbours(std::size_t i) const {
    const Index begin = i % block == 0 ? 0 : list_ends_[i - 1];
    return std::span(lists_[i / block]).subspan(begin, list_ends_[i] - begin);
  }

  [[nodiscard]] double crowding(std::size_t i, std::size_t j) const {
    const CrowdMember& a = members_[i];
    const CrowdMember& b = members_[j];
    const double reach = std::min(a.reach, b.reach);
    const double apart_squared = length_squared(a.position - b.position);
    if (apart_squared >= reach * reach) return 0;
    // The two sides of a thin wall each get their full share.
    if (dot(to_double(a.normal), to_double(b.normal)) < -0.9) return 0;
    const double near = 1 - std::max(std::sqrt(apart_squared) / reach, nearest_counted_);
    const double fourth_power = (near * near) * (near * near);
    return fourth_power * fourth_power;
  }

 private:
  static constexpr std::size_t block = 4096;

  const std::vector<CrowdMember>& members_;
  double nearest_counted_;  ///< As a part of the reach. The paper's "weight limiting".
  std::vector<std::vector<Index>> lists_;  ///< The neighbours of each block's members, end to end.
  std::vector<Index> list_ends_;
};

}  // namespace

std::vector<SurfaceSample> thin_to_blue_noise(const Surface& surface,
                                              std::span<const SurfaceSample> candidates,
                                              std::span<const double> area_each,
                                              std::size_t count) {
  const std::size_t size = candidates.size();
  if (count >= size) return {candidates.begin(), candidates.end()};
  const std::vector<CrowdMember> members = crowd_members(surface, candidates, area_each);
  const Crowd crowd(members, static_cast<double>(count) / static_cast<double>(size));

  std::vector<double> crowding(size);
  std::vector<std::pair<float, Index>> entries(size);
  for (Index i = 0; i < size; ++i) {
    for (const Index j : crowd.neighbours(i)) crowding[i] += crowd.crowding(i, j);
    entries[i] = {static_cast<float>(crowding[i]), i};
  }

  // Crowding only falls, so an entry that is out of date can wait until it reaches the top.
  std::priority_queue queue(std::less<>{}, std::move(entries));
  std::vector<bool> gone(size);
  while (queue.size() > count) {
    throw_if_cancelled();
    const auto [listed, i] = queue.top();
    queue.pop();
    const auto now = static_cast<float>(crowding[i]);
    if (listed > now) {
      queue.emplace(now, i);
      continue;
    }
    gone[members[i].candidate] = true;
    for (const Index j : crowd.neighbours(i)) crowding[j] -= crowd.crowding(i, j);
  }

  std::vector<SurfaceSample> kept;
  kept.reserve(count);
  for (std::size_t i = 0; i < size; ++i) {
    if (!gone[i]) kept.push_back(candidates[i]);
  }
  return kept;
}

}  // namespace shatter
