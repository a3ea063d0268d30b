#include "jobs/fracture_model.h"

#include "base/fail.h"
#include "base/stage_timer.h"
#include "jobs/kept_stages.h"
#include "jobs/load/load_parted_model.h"
#include "jobs/variant_files.h"
#include "pipeline/break_parts.h"
#include "pipeline/break_up.h"

namespace shatter {
namespace {

LoadedModel load_for_cutting(const Job& job, Warnings& warnings) {
  const Recipe& recipe = job.recipe;
  LoadedModel model;
  if (!recipe.parts.empty()) {
    model.parts = load_parted_model(job.inputs, recipe, model.part_of, warnings);
  } else if (takes_ready_made(recipe.fracture)) {
    model.parts = load_islands(job.inputs, recipe.input, recipe.model, recipe.repair,
                               recipe.fracture[0], warnings);
  } else {
    Model whole = load_model(job.inputs, recipe.input, recipe.model, recipe.repair, warnings);
    model.parts = {{}, std::move(whole.repairs), whole.read_seconds, whole.repair_seconds};
    model.parts.solids.push_back(std::move(whole.solid));
  }
  return model;
}

std::vector<std::string> tied_names(const SimulationOptions& options) {
  std::vector<std::string> names;
  for (const HingeOptions& hinge : options.hinges) {
    names.insert(names.end(), hinge.objects.begin(), hinge.objects.end());
  }
  for (const RopeOptions& rope : options.ropes) {
    for (const RopeEnd& end : rope.ends) {
      if (!end.object.empty()) names.push_back(end.object);
    }
  }
  return names;
}

}  // namespace

Fractured fracture_model(const Job& job, const OutputKinds& outputs) {
  const Recipe& recipe = job.recipe;
  if (recipe.input.empty()) {
    fail(ErrorKind::request,
         "the recipe names no mesh; add a line such as input = \"vase.obj\" above its first table");
  }
  if (!outputs.empty() && !job.show) check_output_folder(job.folder);
  Fractured result;

  job.announce("read");
  const bool ready_made = takes_ready_made(recipe.fracture);
  LoadedModel loaded =
      kept_or_made(job, KeptKind::model, &KeptStages::model,
                   [&](Warnings& warnings) { return load_for_cutting(job, warnings); });
  ModelParts& model = loaded.parts;
  result.repairs = std::move(model.repairs);
  result.seconds = {.read = model.read_seconds, .repair = model.repair_seconds};
  {
    const StageTimer timer(result.seconds.read);
    result.settings = load_settings(recipe, job.inputs, job.warnings);
  }
  if (!job.show) {
    check_inputs_are_safe(job.folder, names_with_variants(outputs, recipe), job.inputs.records());
  }

  job.announce("fracture");
  {
    const StageTimer timer(result.seconds.fracture);
    const auto cut = [&](Warnings& warnings) {
      const auto& [levels, context, motion] = result.settings;
      return std::make_shared<const Fracture>(
          !recipe.parts.empty()
              ? break_parts({std::move(model.solids), loaded.part_of, tied_names(motion.options)},
                            levels, context, warnings)
          : ready_made ? break_up(std::move(model.solids), levels, context, warnings)
                       : break_up(std::move(model.solids[0]), levels, context, warnings));
    };
    result.fracture = kept_or_made(job, KeptKind::fracture, &KeptStages::fracture, cut);
  }
  return result;
}

}  // namespace shatter
