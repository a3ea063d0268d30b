#include <memory>

#include "base/fail.h"
#include "recipe/keys.h"
#include "run_job.h"

namespace shatter::cli {
namespace {

struct ConvertFlags {
  std::optional<int> fps;  ///< Among the recipe's flags, --fps is that of `[simulation]`.
  std::string depfile;
};

void convert_flags(Keys& keys, ConvertFlags& flags) {
  keys.add("fps", flags.fps, "Frames a second.")
      .range(1, 1000)
      .by_default("the rate of the file's keys, else 60")
      .flag("--fps", "N");
  depfile_flag(keys, flags.depfile);
}

Outcome run_convert(Invocation& call, const ConvertFlags& flags) {
  if (flags.fps) call.overrides.push_back(parse_setting(fmt::format("convert.fps={}", *flags.fps)));
  const Job job = job_for(call);

  // A recipe may serve `bake` too, so only a setting on the command line is a mistake.
  for (const Override& given : call.overrides) {
    if (is_conversion_key(given.key)) continue;
    fail(ErrorKind::request, "{}: convert neither cuts nor simulates, so {} has no effect on it",
         given.source, given.key);
  }
  return run_job(job, make_conversion, flags.depfile);
}

}  // namespace

Command convert_command() {
  const auto flags = std::make_shared<ConvertFlags>();
  return {
      .name = "convert",
      .purpose = "Bakes rigid animation from another program, with no cutting or simulation.",
      .examples = {"shatter convert collapse.glb --emit html",
                   "shatter convert collapse.fbx --encoding keyed --target godot",
                   "shatter convert pieces.obj --transforms poses.csv --fps 30"},
      .operand = "INPUT",
      .operand_help = "An animated glTF or FBX file, a mesh with --transforms, or a .toml recipe.",
      .recipe_keys = {"name", "model", "convert", "output"},
      .own_flags = [flags](Keys& keys) { convert_flags(keys, *flags); },
      .run = [flags](Invocation& call) { return run_convert(call, *flags); }};
}

}  // namespace shatter::cli
