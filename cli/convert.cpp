#include <memory>

#include "base/fail.h"
#include "run_job.h"

namespace shatter::cli {
namespace {

Outcome run_convert(Invocation& call, const std::string& depfile) {
  const Job job = job_for(call);

  // A recipe may serve `bake` too, so only a setting on the command line is a mistake.
  for (const Override& given : call.overrides) {
    if (is_conversion_key(given.key)) continue;
    fail(ErrorKind::request, "{}: convert neither cuts nor simulates, so {} has no effect on it",
         given.source, given.key);
  }
  return run_job(job, make_conversion, depfile);
}

}  // namespace

Command convert_command() {
  const auto depfile = std::make_shared<std::string>();
  return {
      .name = "convert",
      .purpose = "Bakes rigid animation from another program, with no cutting or simulation.",
      .examples = {"shatter convert collapse.glb --emit html",
                   "shatter convert collapse.fbx --encoding keyed --target godot",
                   "shatter convert pieces.obj --transforms poses.csv --fps 30"},
      .operand = "INPUT",
      .operand_help = "An animated glTF or FBX file, a mesh with --transforms, or a .toml recipe.",
      .recipe_keys = {"name", "model", "convert", "output"},
      .own_flags = [depfile](Keys& keys) { depfile_flag(keys, *depfile); },
      .run = [depfile](Invocation& call) { return run_convert(call, *depfile); }};
}

}  // namespace shatter::cli
