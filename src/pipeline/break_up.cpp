#include "pipeline/break_up.h"

#include "base/fail.h"
#include "base/limits.h"
#include "fracture/fracture.h"
#include "fracture/ready_made.h"
#include "pipeline/cut_levels.h"
#include "pipeline/finish_fracture.h"

namespace shatter {

Random random_for_cut(const CutContext& context, std::size_t level, Index shard) {
  return Random(context.seed).fork(level).fork(shard);
}

Fracture break_up(Solid solid, std::span<const FractureLevel> levels, const CutContext& context,
                  Warnings& warnings) {
  Fracture fracture = unbroken(std::move(solid));
  fracture.parts = {context.part};
  find_grain(fracture, levels, context);
  cut_levels(fracture, levels, {}, context, warnings);
  finish_fracture(fracture, context, warnings);
  return fracture;
}

bool takes_ready_made(std::span<const FractureLevel> levels) {
  return !levels.empty() && levels.front().pattern.pattern == Pattern::islands;
}

void check_piece_count(std::size_t count) {
  if (count <= limits::max_shards) return;
  fail(ErrorKind::request, "the model has {} pieces, and the limit is {} shards", count,
       limits::max_shards);
}

Fracture break_up(std::vector<Solid> parts, std::span<const FractureLevel> levels,
                  const CutContext& context, Warnings& warnings) {
  check_piece_count(parts.size());
  if (parts.size() == 1 && levels.size() == 1) {
    warnings.emplace_back("islands found only one piece in the model, so nothing can come apart");
  }
  Fracture fracture = from_ready_made(std::move(parts), levels.front().contact_distance);
  fracture.parts = {context.part};
  find_grain(fracture, levels, context);
  if (levels.size() == 1 && context.joints.empty() && !context.chips && context.projectiles.empty())
    return fracture;
  cut_levels(fracture, levels, {}, context, warnings);
  finish_fracture(fracture, context, warnings);
  return fracture;
}

Regions level_regions(const FractureLevel& level, Solid solid, const CutContext& context,
                      Warnings& warnings) {
  Fracture whole = unbroken(std::move(solid));
  whole.parts = {context.part};
  PlannedCut plan = plan_first_cut(whole, level, context);
  take_warnings(plan, warnings);
  return std::move(plan.regions);
}

}  // namespace shatter
