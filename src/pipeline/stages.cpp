#include "pipeline/stages.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "emit/manifest.h"
#include "pipeline/break_up.h"
#include "pipeline/break_up_files.h"
#include "pipeline/load_model.h"
#include "pipeline/recipe_files.h"
#include "recipe/load_recipe.h"
#include "shatter/version.h"

namespace shatter {

Fractured fracture_model(Job& job, const std::vector<std::string>& outputs) {
  Recipe& recipe = job.recipe;
  if (recipe.input.empty()) {
    fail(ErrorKind::request,
         "the recipe names no mesh; add a line such as input = \"vase.obj\" above its first table");
  }
  if (!outputs.empty()) check_output_folder(job.folder);
  Fractured result{.recipe = resolved(recipe)};

  job.announce("read");
  const bool ready_made = takes_ready_made(recipe.fracture);
  ModelParts model;
  if (ready_made) {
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
    load_recipe_files(recipe, job.inputs, job.warnings);
  }
  check_inputs_are_safe(job.folder, outputs, job.inputs.records());

  job.announce("fracture");
  {
    const StageTimer timer(result.seconds.fracture);
    const CutContext context = cut_context(recipe);
    result.fracture =
        ready_made ? break_up(std::move(model.solids), recipe.fracture, context, job.warnings)
                   : break_up(std::move(model.solids[0]), recipe.fracture, context, job.warnings);
  }
  return result;
}

std::size_t triangle_count(const Fracture& fracture) {
  std::size_t count = 0;
  for (const Shard& shard : fracture.shards) count += shard.piece.surface.triangles.size();
  return count;
}

std::string generator_name() { return fmt::format("shatter {}", version()); }

Value begin_manifest(const Job& job, const Fracture& fracture) {
  double volume = 0;
  for (const Shard& shard : fracture.shards) volume += shard.mass.volume;
  return Value::table({{"format_version", manifest_format_version},
                       {"generator", generator_name()},
                       {"name", job.recipe.name},
                       {"files", Value::table()},
                       {"shard_count", fracture.shards.size()},
                       {"bond_count", fracture.bonds.size()},
                       {"triangle_count", triangle_count(fracture)},
                       {"volume", volume}});
}

Value previewed(const Job& job, Value manifest, const Fracture& fracture,
                const OutputFiles& files) {
  for (const OutputFile& file : files) manifest["files"][file.key] = file.name;
  manifest["warnings"] = job.warnings;
  add_shards(manifest, fracture);
  return manifest;
}

Product finish_product(const Job& job, const Fractured& fractured, Value manifest,
                       OutputFiles files, const std::string& name) {
  Product product{.files = std::move(files), .seconds = fractured.seconds};
  manifest["repairs"] = Value::list();
  for (const RepairAction& action : fractured.repairs) {
    manifest["repairs"].push_back(
        Value::table({{"step", name_of(action.step)}, {"count", action.count}}));
    product.repairs.push_back(describe(action));
  }
  manifest["warnings"] = job.warnings;
  manifest["inputs"] = input_list(job.inputs.records());
  if (name.empty()) {
    product.figures = figures_of(manifest);
    return product;
  }

  {
    const StageTimer timer(product.seconds.write);
    list_files(manifest, product.files);
    manifest["recipe"] = fractured.recipe;
    add_shards(manifest, fractured.fracture);
    product.figures = figures_of(manifest);
    product.files.push_back({"manifest", name, manifest_text(std::move(manifest))});
  }
  product.figures["manifest"] = name;
  return product;
}

void append_files(OutputFiles& files, OutputFiles more) {
  std::ranges::move(more, std::back_inserter(files));
}

void publish(const Job& job, Product& product, const Cancelled& cancelled) {
  job.announce("write", 0.5);
  const StageTimer timer(product.seconds.write);
  write_files(job.folder, product.files, job.inputs.records(), cancelled);
}

Value report_on(const Product& product) {
  const auto rounded = [](double seconds) { return std::round(seconds * 1e6) / 1e6; };
  const StageSeconds& seconds = product.seconds;
  Value report = product.figures;
  report["seconds"] = Value::table({{"read", rounded(seconds.read)},
                                    {"repair", rounded(seconds.repair)},
                                    {"fracture", rounded(seconds.fracture)},
                                    {"simulate", rounded(seconds.simulate)},
                                    {"encode", rounded(seconds.encode)},
                                    {"write", rounded(seconds.write)}});
  return report;
}

}  // namespace shatter
