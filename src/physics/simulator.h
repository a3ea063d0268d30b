#pragma once

#include <memory>
#include <span>

#include "base/warnings.h"
#include "physics/breaking/blow.h"
#include "physics/options.h"
#include "scene/motion.h"
#include "scene/shards.h"

namespace shatter {

/// A simulation under way. It stops when a shard is to be cut, because cutting is not its job:
///
///     while (!simulator.finished()) {
///       const std::vector<Blow> blows = simulator.advance();
///       if (!blows.empty()) simulator.follow_cut(cut_shards(fracture, cuts_for(blows), ...));
///     }
///
/// The fracture, the options and the warnings must outlive it.
class Simulator {
 public:
  /// Looking for impacts takes time, so the result lists them only if `wants_impacts`.
  Simulator(const Fracture& fracture, const SimulationOptions& options, std::uint64_t seed,
            bool wants_impacts, Warnings& warnings);
  ~Simulator();
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  /// How many frames are done.
  [[nodiscard]] int frame() const;
  [[nodiscard]] bool finished() const;

  /// Runs to the end of the next frame, or until there are shards to cut, and returns those.
  [[nodiscard]] std::vector<Blow> advance();

  /// Call after each advance that returned blows, with the parent of each shard that the fracture
  /// has now.
  void follow_cut(std::span<const Index> parents);

  [[nodiscard]] Motion finish();

 private:
  class Stage;
  std::unique_ptr<Stage> stage_;
};

}  // namespace shatter
