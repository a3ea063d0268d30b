#include <algorithm>
#include <array>

#include "base/fail.h"
#include "command.h"

namespace shatter {
std::string_view sample_file(std::string_view path);  // Embedded from samples/.
}

namespace shatter::cli {
namespace {

struct StarterScene {
  std::string_view name;   // Of its recipe in samples/presets.
  std::string_view model;  // In samples.
};

constexpr std::array<StarterScene, 5> starter_scenes{{{"window", "pane"},
                                                      {"wall", "wall"},
                                                      {"pillar", "pillar"},
                                                      {"statue", "statue"},
                                                      {"plank", "plank"}}};

std::string sample_with(const std::string& path, const std::string& from, const std::string& to) {
  std::string text(sample_file(path));
  return text.replace(text.find(from), from.size(), to);
}

Outcome write_starter_scene(Invocation& call) {
  const std::string& name = call.operands.front();
  const auto* scene = std::ranges::find(starter_scenes, name, &StarterScene::name);
  if (scene == starter_scenes.end()) {
    fail(ErrorKind::request,
         "there is no preset named \"{}\"; choose window, wall, pillar, statue or plank", name);
  }
  // The model is not NAME.obj, which a bake into the same folder writes.
  const std::string model(scene->model);
  const std::string obj = name + ".model.obj", mtl = name + ".model.mtl";
  Outcome outcome;
  outcome.files = {{"recipe", name + ".toml",
                    sample_with("presets/" + name + ".toml", "../" + model + ".obj", obj)},
                   {"obj", obj, sample_with(model + ".obj", model + ".mtl", mtl)},
                   {"mtl", mtl, std::string(sample_file(model + ".mtl"))}};

  for (const OutputFile& file : outcome.files) {
    const std::string path = call.out + "/" + file.name;
    if (InputFiles().read_if_usable(path).value_or(file.bytes) == file.bytes) continue;
    fail(ErrorKind::request,
         "{} is already there, and differs from the preset; remove it, or choose another folder "
         "with -o",
         path);
  }
  outcome.summary =
      fmt::format("Wrote {0}/{1}.toml and its model. Next: shatter bake {0}/{1}.toml --emit html",
                  call.out, name);
  return outcome;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .purpose = "Writes a commented recipe, and a model for it, to start from.",
          .examples = {"shatter init window", "shatter init wall -o ."},
          .operand = "PRESET",
          .operand_help = "window, wall, pillar, statue or plank.",
          .run = write_starter_scene};
}

}  // namespace shatter::cli
