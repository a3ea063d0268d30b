#pragma once

#include <memory>

#include "jobs/job.h"
#include "jobs/load/load_settings.h"
#include "outputs/table.h"

namespace shatter {

/// What a bake and a fracture have in common: the model in shards, and the way there.
struct Fractured {
  std::shared_ptr<const Fracture> fracture;
  StageSettings settings;
  RepairReport repairs;
  StageSeconds seconds;
  SimulationOptions simulated;  ///< Of the latest variant, with its ranges drawn.
};

/// Reads, repairs and cuts the model. Before cutting, it makes sure that the files of `outputs`
/// could be written.
[[nodiscard]] Fractured fracture_model(const Job& job, const OutputKinds& outputs);

}  // namespace shatter
