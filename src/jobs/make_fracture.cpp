#include "base/stage_timer.h"
#include "fracture/shard_meshes.h"
#include "jobs/budget/budgets.h"
#include "jobs/make_guides.h"
#include "jobs/product.h"
#include "outputs/output_set.h"
#include "scene/detail_level.h"

namespace shatter {

Product make_fracture(const Job& job) {
  const Recipe& recipe = job.recipe;
  const OutputKinds kinds = chosen_outputs(Producer::fracture, recipe.outputs);
  Fractured fractured = fracture_model(job, kinds);
  Value manifest = begin_manifest(job, *fractured.fracture);
  check_budgets(recipe, manifest);

  job.announce("write");
  OutputSet outputs(kinds);
  {
    const StageTimer timer(fractured.seconds.write);
    const ShardMeshes meshes = shard_meshes(*fractured.fracture);
    manifest["triangle_count"] = triangle_count(meshes);
    check_budgets(recipe, manifest);
    outputs.make_rest(
        {.name = recipe.name,
         .options = recipe.outputs,
         .seed = recipe.seed,
         .fracture = fractured.fracture.get(),
         .meshes = &meshes,
         .guides =
             [&] { return make_guides(recipe, recipe.simulation, *fractured.fracture, nullptr); },
         .manifest = &manifest},
        job.warnings);
  }
  return finish_product(job, fractured, std::move(manifest), outputs.take_files(),
                        manifest_name(Producer::fracture, recipe.name));
}

}  // namespace shatter
