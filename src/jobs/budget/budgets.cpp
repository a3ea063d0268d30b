#include "jobs/budget/budgets.h"

#include <algorithm>

#include "base/fail.h"

namespace shatter {
namespace {

struct BudgetLine {
  std::string_view key;
  std::optional<double> limit;
  std::string_view figure;   ///< Its key in the manifest.
  std::string_view meaning;  ///< Follows the figure in a message.
  std::string remedy;
};

std::string texture_remedy(const Recipe& recipe, bool in_file) {
  const Encoding encoding = recipe.encode.encoding;
  std::string remedy = "use fewer shards or frames, or a lower --fps, or pass --fit";
  if (encoding == Encoding::classic && in_file) return remedy;
  if (encoding == Encoding::keyed) return "raise --tolerance, or " + remedy;
  return "try --encoding keyed, or " + remedy;
}

std::string triangle_remedy(const Recipe& recipe) {
  const bool rough = std::ranges::any_of(
      recipe.fracture, [](const FractureLevel& level) { return level.pattern.noise.has_value(); });
  return fmt::format(
      "use fewer shards{}, or bake with --triangles {}",
      rough ? ", noise with a longer wavelength, or a lighter mesh" : " or a lighter mesh",
      recipe.budget.max_triangles.value_or(0));
}

}  // namespace

void check_budgets(const Recipe& recipe, const Value& figures) {
  const Budget& budget = recipe.budget;
  const std::initializer_list<BudgetLine> lines{
      {"max_shards", budget.max_shards, "shard_count", "shards",
       recipe.cuts_in_motion() ? "lower dynamic.max_shards"
                               : "ask for fewer, or merge the smallest with --min-volume"},
      {"max_triangles", budget.max_triangles, "triangle_count", "triangles",
       triangle_remedy(recipe)},
      {"max_unsettled", budget.max_unsettled, "unsettled", "shards still move in the last frame",
       !recipe.simulation.ground.none ? "raise --frames, or use weaker forces"
                                      : "give them a ground to land on"},
      {"max_lost", budget.max_lost, "lost", "shards passed through the ground or a collider",
       recipe.simulation.contacts == ContactPath::bullet
           ? "raise simulation.substeps, or leave simulation.contacts at \"fast\""
           : "give them a way out from under colliders that move"},
      {"max_penetration", budget.max_penetration, "max_penetration",
       "m is the deepest that a shard is inside something",
       "use weaker forces, start the model clear of colliders, and leave shards a way out"},
      {"max_gpu_bytes", budget.max_gpu_bytes, "gpu_bytes", "bytes of texture on the GPU",
       texture_remedy(recipe, false)},
      {"max_png_bytes", budget.max_png_bytes, "png_bytes", "bytes of PNG",
       texture_remedy(recipe, true)}};

  std::string faults;
  for (const BudgetLine& line : lines) {
    const Value* figure = figures.find(line.figure);
    if (!line.limit || figure == nullptr || figure->number() <= *line.limit) continue;
    faults += fmt::format(
        "{}over budget: {} {}, but budget.{} is {:.15g}; {}", faults.empty() ? "" : "\n",
        figure->is(Value::Kind::integer) ? fmt::format("{}", figure->integer())
                                         : fmt::format("{:.3g}", figure->number()),
        line.meaning, line.key, *line.limit, line.remedy);
  }
  if (!faults.empty()) throw Error(ErrorKind::unmet, faults);
}

}  // namespace shatter
