#pragma once

#include "../fracture/cutting.h"
#include "pattern/pattern.h"

namespace shatter::testing {

inline const Box unit_cube{{-0.5, 0, -0.5}, {0.5, 1, 0.5}};
inline const Box window_pane{{-0.5, 1, -0.003}, {0.5, 2, 0.003}};
inline const Box garden_wall{{-2, 0, -0.1}, {2, 3, 0.1}};

inline Fracture cut_by(const PatternOptions& options, const Surface& surface, int seed = 1,
                       const std::optional<Impact>& impact = std::nullopt) {
  Warnings warnings;
  return cut_once({surface}, make_regions(options, {surface}, Random(seed), warnings, impact));
}

inline double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

inline const Shard& largest_shard(const Fracture& fracture) {
  return *std::ranges::max_element(fracture.shards, {},
                                   [](const Shard& shard) { return shard.mass.volume; });
}

}  // namespace shatter::testing
