#include "emit/manifest.h"
#include "emit/obj.h"
#include "pipeline/budgets.h"
#include "pipeline/stages.h"

namespace shatter {

Product make_fracture(Job& job) {
  const Recipe& recipe = job.recipe;
  const std::string stem = recipe.name + ".shards";
  Fractured fractured = fracture_model(job, {stem + ".obj", stem + ".mtl", stem + ".json"});
  Value manifest = begin_manifest(job, fractured.fracture);
  check_budgets(recipe, manifest);

  job.announce("write");
  OutputFiles files;
  {
    const StageTimer timer(fractured.seconds.write);
    const ShardMeshes meshes = shard_meshes(fractured.fracture, recipe.material.interior);
    files = shard_obj_files(meshes, stem);
  }
  return finish_product(job, fractured, std::move(manifest), std::move(files), stem + ".json");
}

}  // namespace shatter
