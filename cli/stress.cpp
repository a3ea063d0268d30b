#include <fmt/core.h>

#include "console.h"
#include "jobs/analysis/stress_analysis.h"
#include "run_job.h"

namespace shatter::cli {
namespace {

std::string stress_text(const Value& pascals, const Value& at) {
  return fmt::format("{:.3g} MPa at [{:.3f}, {:.3f}, {:.3f}]", pascals.number() / 1e6,
                     at.at(0).number(), at.at(1).number(), at.at(2).number());
}

std::string stress_summary(const Job& job, const StressAnalysis& analysis) {
  const Value& report = analysis.report;
  std::string text =
      fmt::format("{}: {} of {}\n  largest displacement {}\n  peak stress {}", job.recipe.name,
                  count_text(report.at("element_count").integer(), "element"),
                  length_text(report.at("element_size").number()),
                  length_text(report.at("max_displacement").number()),
                  stress_text(report.at("peak_stress"), report.at("peak_at")));
  if (const Value& crack = report.at("crack"); !crack.is_null()) {
    text += "\n  weakest spot " + stress_text(crack.at("stress"), crack.at("at"));
  }
  return text + fmt::format("\n  it {} at a strength of {:.3g} MPa\n  wrote {} and {}",
                            report.at("breaks").boolean() ? "breaks" : "holds",
                            report.at("strength").number() / 1e6,
                            path_in(job.folder, analysis.files.back().name),
                            count_text(std::ssize(analysis.files) - 1, "other file"));
}

Outcome run_stress(Invocation& call) {
  const Job job = job_for(call);
  StressAnalysis analysis = analyse_stress(job);
  std::string summary = stress_summary(job, analysis);
  return {.files = std::move(analysis.files),
          .report = std::move(analysis.report),
          .summary = std::move(summary)};
}

}  // namespace

Command stress_command() {
  return {.name = "stress",
          .purpose = "Solves and shows the stress in a model under a recipe's loads.",
          .examples = {"shatter stress arch.toml",
                       "shatter stress arch.toml --set fracture.0.mesher=delaunay --json"},
          .operand = "RECIPE",
          .operand_help = "A .toml recipe with pattern = \"stress\".",
          .recipe_keys = {"name", "seed", "material"},
          .run = run_stress};
}

}  // namespace shatter::cli
