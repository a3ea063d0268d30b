#pragma once

#include <chrono>

namespace shatter {

/// Adds the time from its construction to its end to a total.
class StageTimer {
 public:
  explicit StageTimer(double& seconds) : seconds_(&seconds) {}
  ~StageTimer() { *seconds_ += std::chrono::duration<double>(Clock::now() - start_).count(); }
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;

 private:
  using Clock = std::chrono::steady_clock;

  double* seconds_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace shatter
