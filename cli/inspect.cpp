#include "jobs/inspect/inspect.h"

#include <memory>

#include "base/fail.h"
#include "command.h"
#include "recipe/keys.h"
#include "recipe/load_recipe.h"

namespace shatter::cli {
namespace {

Outcome run_inspect(Invocation& call, bool with_marks) {
  const std::string& input = call.operands.front();
  const Recipe recipe = load_recipe(call.inputs, input, call.overrides);
  if (recipe.input.empty()) fail(ErrorKind::request, "{}: it names no input mesh", input);
  Inspection inspection = inspect(call.inputs, recipe, with_marks, call.warnings);
  Outcome outcome{std::move(inspection.marks), std::move(inspection.report),
                  std::move(inspection.text)};
  if (with_marks) outcome.summary = fmt::format("Wrote {}/{}", call.out, outcome.files.back().name);
  return outcome;
}

}  // namespace

Command inspect_command() {
  const auto with_marks = std::make_shared<bool>(false);
  return {.name = "inspect",
          .purpose = "Says what is wrong with a mesh, and what repair would do.",
          .examples = {"shatter inspect scan.ply",
                       "shatter inspect prop.fbx --objects 'door*' --marks"},
          .operand = "MESH",
          .operand_help = "A mesh, or a .toml recipe that names one.",
          .recipe_keys = {"name", "model", "repair"},
          .own_flags =
              [with_marks](Keys& keys) {
                keys.add("marks", *with_marks,
                         "Writes NAME.marks.obj, which shows the faults in colour.")
                    .flag("--marks");
              },
          .run = [with_marks](Invocation& call) { return run_inspect(call, *with_marks); }};
}

}  // namespace shatter::cli
