#include "jobs/budget/drawn_levels.h"

#include <algorithm>

#include "encode/plan_blends.h"

namespace shatter {
namespace {

/// A shard with no skin of its own is seen through the others of its part.
std::vector<bool> see_through_shards(const MovingModel& model) {
  const std::vector<Shard>& shards = model.fracture.shards;
  std::vector<bool> parts(model.fracture.parts.size());
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    for (const Index material : model.meshes.shards[shard].material_of) {
      if (model.meshes.materials[material].is_see_through()) parts[shards[shard].part] = true;
    }
  }
  std::vector<bool> result(shards.size());
  for (std::size_t shard = 0; shard < shards.size(); ++shard)
    result[shard] = parts[shards[shard].part];
  return result;
}

std::optional<Culling> culling_for(const Job& job, const MovingModel& model) {
  const Recipe& recipe = job.recipe;
  if (!recipe.detail.cull) return std::nullopt;
  if (recipe.simulation.variants > 1) {
    job.warnings.emplace_back("output.cull leaves nothing out, since one mesh serves all variants");
    return std::nullopt;
  }
  if (has_bends(model.motion.tracks)) {
    job.warnings.emplace_back("output.cull leaves nothing out of a bake that bends");
    return std::nullopt;
  }
  const bool is_classic = recipe.encode.encoding == Encoding::classic;
  const CullRules rules{
      .shares_chunk_poses = !is_classic,
      .hides_cracks = (recipe.encode.hide_cracks || recipe.encode.auto_hide_cracks) && !is_classic,
      .see_through = see_through_shards(model)};
  if (std::ranges::count(rules.see_through, true) > 0 && !rules.hides_cracks) {
    job.warnings.emplace_back(
        "output.cull keeps the cut faces that show through a material; set "
        "output.hide_cracks = true, with any encoding but classic");
  }
  return plan_culling(model.fracture, model.motion.tracks, rules);
}

void blend_bends(const Job& job, const MovingModel& model, DetailLevels& levels, Value& manifest) {
  const Recipe& recipe = job.recipe;
  const BlendRules rules{
      .serves_any_motion = recipe.simulation.variants > 1 && recipe.simulation.bonds.enabled &&
                           recipe.encode.encoding != Encoding::classic,
      .adds_triangles = !recipe.detail.triangles && !recipe.budget.max_triangles};
  if (!(rules.serves_any_motion ? can_bend(model.fracture) : has_bends(model.motion.tracks)))
    return;
  if (!levels.main) levels.main = DetailLevel{model.meshes};
  std::vector<ShardMeshes*> all{&levels.main->meshes};
  for (DetailLevel& level : levels.lods) all.push_back(&level.meshes);
  plan_blends(model.fracture, model.motion.tracks, all, rules);
  manifest["triangle_count"] = triangle_count(*all[0]);
  manifest["bends"] = !all[0]->blends.empty();
}

}  // namespace

DetailLevels drawn_levels(const Job& job, const MovingModel& model, Value& manifest) {
  const std::optional<Culling> culling = culling_for(job, model);
  DetailLevels levels =
      detail_levels(model.meshes, job.recipe.detail, culling ? &*culling : nullptr);
  manifest["triangle_count"] = triangle_count(levels.main ? levels.main->meshes : model.meshes);
  if (job.recipe.detail.lightens() || !levels.lods.empty()) {
    manifest["exact_shards"] = model.exact_shards && !levels.main;
  }
  if (levels.main) manifest["max_deviation"] = levels.main->max_deviation;
  for (const DetailLevel& level : levels.lods) {
    manifest["lods"].push_back(Value::table({{"triangle_count", triangle_count(level.meshes)},
                                             {"max_deviation", level.max_deviation}}));
  }
  blend_bends(job, model, levels, manifest);
  return levels;
}

ShardMeshes all_vertices(const ShardMeshes& exact, const DetailLevels& levels) {
  ShardMeshes result = levels.main ? levels.main->meshes : exact;
  const auto add = [&](const ShardMeshes& meshes) {
    for (std::size_t shard = 0; shard < meshes.shards.size(); ++shard) {
      const ShardMesh& from = meshes.shards[shard];
      ShardMesh& to = result.shards[shard];
      for (ShardVertex vertex : from.vertices) {
        vertex.position += count_of(to.positions);
        to.vertices.push_back(vertex);
      }
      to.positions.insert(to.positions.end(), from.positions.begin(), from.positions.end());
    }
  };
  if (levels.main) add(exact);
  for (const DetailLevel& level : levels.lods) add(level.meshes);
  return result;
}

}  // namespace shatter
