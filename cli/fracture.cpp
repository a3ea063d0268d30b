#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "base/fail.h"
#include "outputs/table.h"
#include "run_job.h"

namespace shatter::cli {
namespace {

Outcome run_fracture(Invocation& call, const std::string& depfile) {
  const Job job = job_for(call);

  // A recipe may serve `bake` too, so only a flag that asks for too much is a mistake.
  const std::vector<std::string> choices = output_choices(Producer::fracture, AskedBy::emit);
  for (const Override& given : call.overrides) {
    for (const std::string& extra : job.recipe.outputs.emit) {
      if (given.key != "output.emit" || std::ranges::count(choices, extra) > 0) continue;
      fail(ErrorKind::request, R"({}: fracture can emit "{}", but "{}" needs shatter bake)",
           given.source, fmt::join(choices, R"(" and ")"), extra);
    }
  }
  return run_job(job, make_fracture, depfile);
}

}  // namespace

Command fracture_command() {
  const auto depfile = std::make_shared<std::string>();
  return {.name = "fracture",
          .purpose = "Cuts a mesh into separate shards, for an engine's own physics.",
          .examples = {"shatter fracture vase.obj --shards 200",
                       "shatter fracture wall.toml --emit glb -o shards"},
          .operand = "INPUT",
          .operand_help = "A mesh, or a .toml recipe.",
          .recipe_keys = {"name", "seed", "model", "repair", "material", "fracture", "chips",
                          "output.emit"},
          .own_flags = [depfile](Keys& keys) { depfile_flag(keys, *depfile); },
          .run = [depfile](Invocation& call) { return run_fracture(call, *depfile); }};
}

}  // namespace shatter::cli
