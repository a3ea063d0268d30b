#pragma once

#include <span>
#include <vector>

#include "pipeline/plan_cut.h"
#include "scene/shards.h"

namespace shatter {

/// What one level uses for one shard.
[[nodiscard]] Random random_for_cut(const CutContext& context, std::size_t level, Index shard);

/// Cuts a solid by each level in turn. With no level, it is one shard.
[[nodiscard]] Fracture break_up(Solid solid, std::span<const FractureLevel> levels,
                                const CutContext& context, Warnings& warnings);

/// Whether the first level is `islands`, which needs the model as separate parts.
[[nodiscard]] bool takes_ready_made(std::span<const FractureLevel> levels);

/// Refuses a model of more pieces than there may be shards.
void check_piece_count(std::size_t count);

/// For such levels: takes each part as a shard, and cuts those by the levels after the first.
[[nodiscard]] Fracture break_up(std::vector<Solid> parts, std::span<const FractureLevel> levels,
                                const CutContext& context, Warnings& warnings);

/// The regions by which a first level cuts the solid.
[[nodiscard]] Regions level_regions(const FractureLevel& level, Solid solid,
                                    const CutContext& context, Warnings& warnings);

}  // namespace shatter
