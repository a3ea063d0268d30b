#include <memory>

#include "base/fail.h"
#include "recipe/keys.h"
#include "recipe/load_recipe.h"
#include "run_job.h"
#include "watch.h"

namespace shatter::cli {
namespace {

struct BakeOptions {
  bool dry_run = false;
  bool watch = false;
  std::string depfile;
};

void bake_flags(Keys& keys, BakeOptions& options) {
  keys.add("dry_run", options.dry_run,
           "Cuts the model and estimates the texture, memory and time, but simulates and writes "
           "nothing.")
      .flag("--dry-run");
  keys.add("watch", options.watch, "Bakes again whenever an input changes.").flag("--watch");
  depfile_flag(keys, options.depfile);
}

/// A file can be mended while it is watched, but a flag cannot.
void refuse_bad_flags(const Invocation& call) {
  try {
    InputFiles files;
    (void)load_recipe(files, call.operands.front(), call.overrides);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::request) return;
    if (!is_recipe_path(call.operands.front()) || std::string_view(error.what()).starts_with("--"))
      throw;
  }
}

Outcome run_bake(Invocation& call, const BakeOptions& options) {
  if (options.dry_run && !options.depfile.empty()) {
    fail(ErrorKind::request, "--dry-run writes nothing, so it cannot write the --depfile");
  }
  const auto bake_once = [&](Invocation& round) {
    const Job job = job_for(round);
    return run_job(job, options.dry_run ? estimate_bake : make_bake, options.depfile);
  };
  if (!options.watch) return bake_once(call);
  refuse_bad_flags(call);
  watch(call, bake_once);
}

}  // namespace

Command bake_command() {
  const auto options = std::make_shared<BakeOptions>();
  return {
      .name = "bake",
      .purpose = "Breaks a mesh, and writes the mesh, texture and shaders that replay it.",
      .examples = {"shatter bake vase.obj --emit html",
                   "shatter bake vase.obj --shards 200 --explode 4 --encoding keyed --target three",
                   "shatter bake wall.toml -o baked --set simulation.fps=30 --watch"},
      .operand = "INPUT",
      .operand_help = "A mesh, which gets a blast that suits its size, or a .toml recipe.",
      .recipe_keys = {"name", "seed", "model", "repair", "material", "fracture", "chips",
                      "simulation", "force", "output"},
      .own_flags = [options](Keys& keys) { bake_flags(keys, *options); },
      .run = [options](Invocation& call) { return run_bake(call, *options); }};
}

}  // namespace shatter::cli
