#pragma once

#include <optional>

#include "base/warnings.h"
#include "cut/region.h"
#include "geometry/random.h"
#include "scene/substance.h"
#include "stress/options.h"

namespace shatter {

/// The grid that a voxel model was drawn on.
struct VoxelLattice {
  Vec3 corner;      ///< Any corner of any voxel.
  double side = 0;  ///< m
};

/// A blow, in the space of the intact model. Its force can only be estimated, so it decides where
/// the cracks run, and the caller decides how many there are: the strength does not stop them.
struct StressImpact {
  Vec3 at;
  Vec3 force;  ///< N, on the body.
};

/// What is put under stress.
struct StressSubject {
  const Surface* surface = nullptr;  ///< Closed.
  Substance substance;
  Vec3 gravity{0, -9.81, 0};           ///< For StressOptions::self_weight.
  std::optional<StressImpact> impact;  ///< Acts along with the options' loads.
  std::optional<VoxelLattice> lattice;

  /// A shard of an earlier cut may well miss the supports or the loads, or be too thin to mesh.
  /// That is no error: it is solved as far as it can be, or left whole.
  bool is_shard = false;
};

struct StressCut {
  Regions regions;  ///< No items if the subject holds.

  /// m^3. Islands smaller than this come from detail finer than the elements, not from a crack, and
  /// should join a neighbour.
  double min_volume = 0;
};

/// Breaks the subject into at most `shards` pieces, and stops sooner if the stress in each is below
/// the strength. Covers every CrackPolicy.
[[nodiscard]] StressCut stress_cut(const StressSubject& subject, const StressOptions& options,
                                   int shards, Random random, Warnings& warnings);

}  // namespace shatter
