#include "read/animation/rig.h"

#include <algorithm>

namespace shatter {

std::vector<Index> parents_first(std::span<const Index> parents, const FileLine& where) {
  std::vector<Index> order;
  std::vector<bool> seen(parents.size()), listed(parents.size());
  for (Index node = 0; node < parents.size(); ++node) {
    const auto first = std::ssize(order);
    for (Index up = node; up != no_index && !listed[up]; up = parents[up]) {
      if (seen[up]) where.fail("a node is its own ancestor");
      seen[up] = true;
      order.push_back(up);
    }
    std::reverse(order.begin() + first, order.end());
    for (auto added = order.begin() + first; added != order.end(); ++added) listed[*added] = true;
  }
  return order;
}

void check_key_times(std::span<const double> times, std::string_view node, const FileLine& where) {
  if (times.empty()) where.fail("a curve of the node {} has no keys", excerpt(node));
  for (std::size_t key = 0; key < times.size(); ++key) {
    if (!std::isfinite(times[key])) {
      where.fail("the time of key {} of the node {} is not a finite number", key, excerpt(node));
    }
    if (key > 0 && times[key] < times[key - 1]) {
      where.fail("the keys of the node {} go back in time after {:.4g} s", excerpt(node),
                 times[key - 1]);
    }
  }
}

void check_key_values(std::span<const float> values, std::span<const double> times,
                      std::string_view node, const FileLine& where) {
  const auto bad = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
  if (bad == values.end()) return;
  const auto key = static_cast<std::size_t>(bad - values.begin()) * times.size() / values.size();
  where.fail("the key of the node {} at {:.4g} s is not a finite number", excerpt(node),
             times[key]);
}

}  // namespace shatter
