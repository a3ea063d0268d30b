#include "jobs/product.h"

#include <cmath>

#include "base/fail.h"
#include "base/stage_timer.h"
#include "emit/manifest.h"
#include "jobs/engine_settings.h"
#include "recipe/load_recipe.h"
#include "shatter/version.h"

namespace shatter {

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
    if (manifest.find("recipe") == nullptr) manifest["recipe"] = resolved(job.recipe);
    add_shards(manifest, *fractured.fracture);
    product.figures = figures_of(manifest);
    product.files.push_back({"manifest", name, manifest_text(std::move(manifest))});
  }
  product.figures["manifest"] = name;
  return product;
}

void publish(const Job& job, Product& product, const Cancelled& cancelled) {
  Replacement replacement;
  publish(job, product, replacement, cancelled);
  replacement.keep();
}

void publish(const Job& job, Product& product, Replacement& replacement,
             const Cancelled& cancelled) {
  job.announce("write", 0.5);
  const StageTimer timer(product.seconds.write);
  const std::size_t known = job.warnings.size();
  keep_engine_settings(product.files, job.folder, job.warnings);
  if (job.warnings.size() > known) product.figures["warnings"] = job.warnings;
  replacement.add(job.folder, product.files, job.inputs.records(), cancelled);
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
