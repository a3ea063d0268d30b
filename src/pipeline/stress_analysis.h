#pragma once

#include "pipeline/job.h"
#include "stress/stress.h"

namespace shatter {

/// The grid of the recipe's model, if that is made of voxels.
[[nodiscard]] std::optional<VoxelLattice> voxel_lattice(const Recipe& recipe);

struct StressAnalysis {
  OutputFiles files;
  Value report;
};

/// Solves the intact model under the loads of the recipe's first stress level.
[[nodiscard]] StressAnalysis analyse_stress(Job& job);

}  // namespace shatter
