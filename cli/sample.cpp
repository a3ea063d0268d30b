#include "jobs/analysis/sample.h"

#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "recipe/load_recipe.h"

namespace shatter::cli {

Command sample_command() {
  const auto run = [](Invocation& call) {
    const Recipe recipe = load_recipe(call.inputs, call.operands.front(), call.overrides);
    Sampled sampled = sample_model(call.inputs, recipe, call.warnings);
    std::string summary =
        fmt::format("{} over {:.4g} m^2", count_text(recipe.sample.count, "point"),
                    sampled.report.at("area").number());
    return Outcome{.files = std::move(sampled.files),
                   .report = std::move(sampled.report),
                   .summary = std::move(summary)};
  };
  return {.name = "sample",
          .purpose = "Spreads points evenly over a surface.",
          .examples = {"shatter sample statue.obj --count 100000",
                       "shatter sample hero.glb --blue-noise --order-along 0,1,0 --formats bin"},
          .operand = "MESH",
          .operand_help = "A mesh, or a recipe that names one.",
          .recipe_keys = {"name", "seed", "model", "sample"},
          .run = run};
}

}  // namespace shatter::cli
