#include "base/fail.h"
#include "command.h"
#include "console.h"
#include "jobs/saved/saved_files.h"

namespace shatter::cli {
namespace {

Outcome run_verify(Invocation& call) {
  if (call.operands.empty())
    fail(ErrorKind::request, "verify needs MANIFEST, the NAME.json of a bake");
  std::string faults;
  for (const std::string& manifest : call.operands) {
    for (const std::string& fault : faults_at(manifest))
      faults += (faults.empty() ? "" : "\n") + fault;
  }
  if (!faults.empty()) throw Error(ErrorKind::unmet, faults);
  const std::string checked = call.operands.size() == 1
                                  ? call.operands.front()
                                  : count_text(std::ssize(call.operands), "manifest");
  return {.report = Value::table({{"verified", call.operands}}),
          .summary = checked + ": every file is whole and belongs"};
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .purpose = "Checks that a bake's files are whole and belong together.",
          .examples = {"shatter verify out/vase.json"},
          .operand = "MANIFEST",
          .operand_help = "The NAME.json of a bake, or the NAME.shards.json of a fracture.",
          .operands = Command::Operands::any,
          .takes_out = false,
          .run = run_verify};
}

}  // namespace shatter::cli
