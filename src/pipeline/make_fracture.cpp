#include "emit/obj.h"
#include "pipeline/budgets.h"
#include "pipeline/engine_files.h"
#include "pipeline/stages.h"
#include "preview/previews.h"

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
    append_files(files, engine_files(recipe, fractured.fracture, meshes, job.warnings));
    if (recipe.outputs.emits("sheet")) {
      const std::vector<std::string> sheet{"sheet"};
      append_files(files, preview_files(stem, previewed(job, manifest, fractured.fracture, files),
                                        files, sheet));
    }
  }
  return finish_product(job, fractured, std::move(manifest), std::move(files), stem + ".json");
}

}  // namespace shatter
