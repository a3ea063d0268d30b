#include <fmt/core.h>

#include "console.h"
#include "jobs/make_pattern.h"
#include "run_job.h"

namespace shatter::cli {
namespace {

Outcome run_pattern(Invocation& call) {
  const Job job = job_for(call);
  PatternMesh mesh = make_pattern(job);
  Outcome outcome;
  outcome.report = Value::table({{"cell_count", mesh.cell_count}});
  outcome.summary =
      fmt::format("Wrote {} to {}/{}.", count_text(static_cast<long long>(mesh.cell_count), "cell"),
                  call.out, mesh.file.name);
  outcome.files.push_back(std::move(mesh.file));
  return outcome;
}

}  // namespace

Command pattern_command() {
  return {
      .name = "pattern",
      .purpose = "Writes a fracture pattern as a mesh of convex cells, to edit or reuse.",
      .examples = {"shatter pattern --pattern impact --shards 100", "shatter pattern window.toml"},
      .operand = "INPUT",
      .operand_help =
          "A mesh or a .toml recipe to fit the pattern to. With none, it fills a 1 m cube.",
      .operands = Command::Operands::at_most_one,
      .recipe_keys = {"name", "seed", "model", "repair", "material", "fracture"},
      .run = run_pattern};
}

}  // namespace shatter::cli
