#pragma once

#include <span>

#include "scene/motion.h"

namespace shatter {

/// Collects events in order of time, and thins them to what an ear could tell apart: in any
/// twentieth of a second there is at most one fracture and one impact.
class EventLog {
 public:
  /// Events are added in simulated seconds, of which the clip plays `time_scale` in a second.
  explicit EventLog(double time_scale) : time_scale_(time_scale) {}

  void add(Event event);

  /// Follows cut_shards, whose result is `parents`.
  void follow_cut(std::span<const Index> parents);

  /// Those of the first `seconds` of the clip, without the faintest impacts.
  [[nodiscard]] std::vector<Event> finish(double seconds);

 private:
  double time_scale_;
  std::vector<Event> fractures_, impacts_;
};

}  // namespace shatter
