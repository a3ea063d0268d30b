#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/warnings.h"
#include "fracture/shards.h"
#include "recipe/fracture_keys.h"
#include "stress/stress.h"

namespace shatter {

/// What the levels of a fracture need to know from the rest of the recipe.
struct BreakUpContext {
  std::uint64_t seed = 1;
  Substance substance;
  Vec3 gravity{0, -9.81, 0};
  std::optional<VoxelLattice> lattice;
};

/// What one level uses for one shard.
[[nodiscard]] Random random_for_cut(const BreakUpContext& context, std::size_t level, Index shard);

/// Cuts a solid by each level in turn. With no level, it is one shard.
[[nodiscard]] Fracture break_up(Solid solid, std::span<const FractureLevel> levels,
                                const BreakUpContext& context, Warnings& warnings);

/// Whether the first level is `islands`, which needs the model as separate parts.
[[nodiscard]] bool takes_ready_made(std::span<const FractureLevel> levels);

/// For such levels: takes each part as a shard, and cuts those by the levels after the first.
[[nodiscard]] Fracture break_up(std::vector<Solid> parts, std::span<const FractureLevel> levels,
                                const BreakUpContext& context, Warnings& warnings);

/// The regions by which a first level cuts the solid, before any noise.
[[nodiscard]] Regions level_regions(const FractureLevel& level, const Solid& solid,
                                    const BreakUpContext& context, Warnings& warnings);

}  // namespace shatter
