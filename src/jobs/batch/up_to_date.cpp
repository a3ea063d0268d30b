#include "jobs/batch/up_to_date.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "emit/manifest.h"
#include "jobs/product.h"
#include "jobs/saved/saved_files.h"
#include "platform/files.h"
#include "read/read_mesh.h"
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
  for (const std::string& path : paths_in(keys_of(recipe))) (void)files.read_if_usable(path);
  if (lists_only(manifest, files)) return true;
  read_referenced_files(recipe, files);  // The manifest holds no paths.
  return lists_only(manifest, files);
}

}  // namespace

void read_referenced_files(Recipe& recipe, InputFiles& files) {
  for (const std::string& path : paths_in(keys_of(recipe))) {
    if (path != recipe.input && !has_mesh_extension(path)) continue;
    Warnings unheard;
    try {
      (void)read_mesh(files, path, path == recipe.input ? recipe.model : ModelOptions{}, unheard);
    } catch (const Error&) {
      continue;  // Baking will say what is wrong.
    }
  }
}

std::optional<Value> current_manifest(Recipe recipe, InputFiles files, const std::string& folder) {
  const std::string path = path_in(folder, manifest_name(Producer::bake, recipe.name));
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
