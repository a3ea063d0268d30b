#pragma once

#include <chrono>

#include "fracture/shard_mesh.h"
#include "pipeline/job.h"
#include "repair/repair.h"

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

/// What a bake and a fracture have in common: the model in shards, and the way there.
struct Fractured {
  Fracture fracture;
  Value recipe;  ///< As resolved before any file was loaded into it.
  RepairReport repairs;
  StageSeconds seconds;
};

/// Reads, repairs and cuts the model. Before cutting, it makes sure that files named `outputs`
/// could be written.
[[nodiscard]] Fractured fracture_model(Job& job, const std::vector<std::string>& outputs);

[[nodiscard]] std::size_t triangle_count(const Fracture& fracture);

/// The program and its version.
[[nodiscard]] std::string generator_name();

/// The keys that open every manifest.
[[nodiscard]] Value begin_manifest(const Job& job, const Fracture& fracture);

/// The manifest so far, with the lists that a preview reads.
[[nodiscard]] Value previewed(const Job& job, Value manifest, const Fracture& fracture,
                              const OutputFiles& files);

/// Closes `manifest`, and adds it to `files` as `name`. With no name, there are figures only.
[[nodiscard]] Product finish_product(const Job& job, const Fractured& fractured, Value manifest,
                                     OutputFiles files, const std::string& name);

void append_files(OutputFiles& files, OutputFiles more);

}  // namespace shatter
