#include "pipeline/up_to_date.h"

#include <algorithm>

#include "emit/json.h"
#include "emit/manifest.h"
#include "pipeline/saved_files.h"
#include "pipeline/stages.h"
#include "read/read_mesh.h"
#include "read/text.h"
#include "recipe/load_recipe.h"
#include "recipe/recipe_keys.h"

namespace shatter {
namespace {

/// Whether each input that the manifest lists is as `files` finds it now.
bool lists_only(const Value& manifest, const InputFiles& files) {
  const Value now = input_list(files.records());
  return std::ranges::all_of(manifest.at("inputs").items(), [&](const Value& input) {
    return std::ranges::count(now.items(), input) > 0;
  });
}

bool has_same_inputs(const Value& manifest, Recipe& recipe, InputFiles& files) {
  const std::vector<std::string> named = paths_in(keys_of(recipe));
  for (const std::string& path : named) (void)files.read_if_usable(path);
  if (lists_only(manifest, files)) return true;

  // The manifest holds no paths, so only a mesh can tell where its materials and images are.
  for (const std::string& path : named) {
    Warnings unheard;
    if (path != recipe.input && !has_mesh_extension(path)) continue;
    (void)read_mesh(files, path, path == recipe.input ? recipe.model : ModelOptions{}, unheard);
  }
  return lists_only(manifest, files);
}

}  // namespace

std::optional<Value> current_manifest(Recipe recipe, InputFiles files, const std::string& folder) {
  const std::string path = path_in(folder, recipe.name + ".json");
  const std::optional<std::string> text = saved_bytes(path);
  if (!text) return std::nullopt;
  try {
    Value manifest = parse_manifest(*text, path);
    const bool current = manifest.at("generator") == Value(generator_name()) &&
                         manifest.at("recipe") == resolved(recipe) && to_json(manifest) == *text &&
                         has_same_inputs(manifest, recipe, files) &&
                         faults_in(manifest, path).empty();
    if (!current) return std::nullopt;
    return manifest;
  } catch (const Error&) {
    return std::nullopt;  // Baking will say what is wrong, or mend it.
  }
}

}  // namespace shatter
