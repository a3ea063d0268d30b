#include "jobs/fracture_model.h"

#include "base/fail.h"
#include "base/stage_timer.h"
#include "jobs/load_parted_model.h"
#include "jobs/variant_files.h"
#include "pipeline/break_parts.h"
#include "pipeline/break_up.h"

namespace shatter {

Fractured fracture_model(const Job& job, const OutputKinds& outputs) {
  const Recipe& recipe = job.recipe;
  if (recipe.input.empty()) {
    fail(ErrorKind::request,
         "the recipe names no mesh; add a line such as input = \"vase.obj\" above its first table");
  }
  if (!outputs.empty()) check_output_folder(job.folder);
  Fractured result;

  job.announce("read");
  const bool ready_made = takes_ready_made(recipe.fracture);
  ModelParts model;
  std::vector<Index> part_of;
  if (!recipe.parts.empty()) {
    model = load_parted_model(job.inputs, recipe, part_of, job.warnings);
  } else if (ready_made) {
    model = load_islands(job.inputs, recipe.input, recipe.model, recipe.repair, recipe.fracture[0],
                         job.warnings);
  } else {
    Model whole = load_model(job.inputs, recipe.input, recipe.model, recipe.repair, job.warnings);
    model = {{}, std::move(whole.repairs), whole.read_seconds, whole.repair_seconds};
    model.solids.push_back(std::move(whole.solid));
  }
  result.repairs = std::move(model.repairs);
  result.seconds = {.read = model.read_seconds, .repair = model.repair_seconds};
  {
    const StageTimer timer(result.seconds.read);
    result.settings = load_settings(recipe, job.inputs, job.warnings);
  }
  check_inputs_are_safe(job.folder, names_with_variants(outputs, recipe), job.inputs.records());

  job.announce("fracture");
  {
    const StageTimer timer(result.seconds.fracture);
    const auto& [levels, context, motion] = result.settings;
    result.fracture = std::make_shared<const Fracture>(
        !recipe.parts.empty()
            ? break_parts({std::move(model.solids), part_of}, levels, context, job.warnings)
        : ready_made ? break_up(std::move(model.solids), levels, context, job.warnings)
                     : break_up(std::move(model.solids[0]), levels, context, job.warnings));
  }
  return result;
}

}  // namespace shatter
