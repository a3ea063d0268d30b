#include <algorithm>
#include <array>
#include <memory>

#include "base/fail.h"
#include "command.h"
#include "jobs/inspect/starter_recipe.h"
#include "platform/places.h"
#include "recipe/keys.h"
#include "recipe/load_recipe.h"

namespace shatter {
std::string_view sample_file(std::string_view path);  // Embedded from samples/.
}

namespace shatter::cli {
namespace {

struct StarterScene {
  std::string_view name;   // Of its recipe in samples/presets.
  std::string_view model;  // In samples.
};

constexpr std::array<StarterScene, 11> starter_scenes{{{"window", "pane"},
                                                       {"wall", "wall"},
                                                       {"pillar", "pillar"},
                                                       {"statue", "statue"},
                                                       {"plank", "plank"},
                                                       {"building", "building"},
                                                       {"plastered_wall", "plastered_wall"},
                                                       {"bridge", "bridge"},
                                                       {"reinforced_pillar", "reinforced_pillar"},
                                                       {"windscreen", "windscreen"},
                                                       {"drum", "drum"}}};
constexpr std::string_view preset_list =
    "window, wall, pillar, statue, plank, building, plastered_wall, bridge, reinforced_pillar, "
    "windscreen or drum";

std::string sample_with(const std::string& path, const std::string& from, const std::string& to) {
  std::string text(sample_file(path));
  return text.replace(text.find(from), from.size(), to);
}

void refuse_to_replace(const OutputFiles& files, const std::string& folder) {
  for (const OutputFile& file : files) {
    const std::string path = folder + "/" + file.name;
    if (InputFiles().read_if_usable(path).value_or(file.bytes) == file.bytes) continue;
    fail(ErrorKind::request,
         "{} is already there, and differs from what init would write; remove it, or choose "
         "another folder with -o",
         path);
  }
}

Outcome write_starter_scene(Invocation& call) {
  const std::string& name = call.operands.front();
  const auto* scene = std::ranges::find(starter_scenes, name, &StarterScene::name);
  if (scene == starter_scenes.end()) {
    fail(ErrorKind::request,
         "there is no preset named \"{}\"; choose {}, or give a model with --from", name,
         preset_list);
  }
  if (!call.overrides.empty()) {
    fail(ErrorKind::request, "{} goes with --from; a preset is written as it is, for you to edit",
         call.overrides.front().source);
  }
  // The model is not NAME.obj, which a bake into the same folder writes.
  const std::string model(scene->model);
  const std::string obj = name + ".model.obj", mtl = name + ".model.mtl";
  Outcome outcome;
  outcome.files = {{"recipe", name + ".toml",
                    sample_with("presets/" + name + ".toml", "../" + model + ".obj", obj)},
                   {"obj", obj, sample_with(model + ".obj", model + ".mtl", mtl)},
                   {"mtl", mtl, std::string(sample_file(model + ".mtl"))}};
  outcome.summary =
      fmt::format("Wrote {0}/{1}.toml and its model. Next: shatter bake {0}/{1}.toml --emit html",
                  call.out, name);
  return outcome;
}

Outcome write_recipe_for(Invocation& call, const std::string& model) {
  if (is_recipe_path(model)) {
    fail(ErrorKind::request, "--from takes a model, and {} is a recipe", model);
  }
  for (const Override& given : call.overrides) {
    if (given.key == "name" || given.key.starts_with("model.")) continue;
    fail(ErrorKind::request,
         "{}: init sets only name and the keys of model; edit the recipe for others", given.source);
  }
  const Recipe recipe = load_recipe(call.inputs, model, call.overrides);
  Outcome outcome;
  outcome.files = {
      {"recipe", recipe.name + ".toml",
       starter_recipe(call.inputs, recipe, path_from(call.out, model), call.warnings)}};
  outcome.summary = fmt::format(
      "Wrote {0}/{1}.toml. Check its guesses, and then: shatter bake {0}/{1}.toml --emit html",
      call.out, recipe.name);
  return outcome;
}

Outcome run_init(Invocation& call, const std::string& model) {
  if (call.operands.empty() == model.empty()) {
    fail(ErrorKind::request, "init takes either a PRESET or --from MODEL; the presets are {}",
         preset_list);
  }
  Outcome outcome = model.empty() ? write_starter_scene(call) : write_recipe_for(call, model);
  refuse_to_replace(outcome.files, call.out);
  return outcome;
}

}  // namespace

Command init_command() {
  const auto model = std::make_shared<std::string>();
  return {.name = "init",
          .purpose = "Writes a commented recipe to start from: a preset, or one for your model.",
          .examples = {"shatter init window", "shatter init wall -o .",
                       "shatter init --from house.glb"},
          .operand = "PRESET",
          .operand_help = std::string(preset_list) + ".",
          .operands = Command::Operands::at_most_one,
          .recipe_keys = {"name", "model"},
          .own_flags =
              [model](Keys& keys) {
                keys.add("from", *model,
                         "Instead of a preset: a part for each of this model's materials, guessed "
                         "from names and transparency.")
                    .flag("--from", "MODEL");
              },
          .run = [model](Invocation& call) { return run_init(call, *model); }};
}

}  // namespace shatter::cli
