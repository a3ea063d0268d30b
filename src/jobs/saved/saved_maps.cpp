#include "jobs/saved/saved_maps.h"

#include "base/hash.h"
#include "base/paths.h"
#include "platform/files.h"
#include "preview/clip.h"
#include "read/read_mesh.h"
#include "recipe/document.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

const Value* nested(const Value& root, std::initializer_list<std::string_view> keys) {
  const Value* value = &root;
  for (const std::string_view key : keys) value = value != nullptr ? value->find(key) : nullptr;
  return value;
}

/// A manifest gives an input's hash but not its folder. It is looked for in the working folder, the
/// manifest's and the one above, and in the folders that those hold.
std::optional<std::string> find_input(const std::string& path, const Value& manifest,
                                      const Value* name) {
  const Value* listed = manifest.find("inputs");
  if (listed == nullptr || name == nullptr) return std::nullopt;
  std::vector<std::string> folders{".", path_beside(path, "."), path_beside(path, "..")};
  for (const std::string& folder : std::vector(folders)) {
    for (const std::string& inner : names_in(folder)) folders.push_back(path_in(folder, inner));
  }
  for (const std::string& folder : folders) {
    const std::string guess = path_in(folder, base_name(name->text()));
    if (kind_of_file(guess) != FileKind::file) continue;
    const Value hash = hash_of(InputFiles().read_if_usable(guess).value_or(""));
    for (const Value& input : listed->items()) {
      if (input.at("name") == *name && input.at("hash") == hash) return guess;
    }
  }
  return std::nullopt;
}

std::optional<Mesh> source_model(InputFiles& inputs, const std::string& path,
                                 const Value& manifest) {
  const std::optional<std::string> found =
      find_input(path, manifest, nested(manifest, {"recipe", "input"}));
  const Value* model = nested(manifest, {"recipe", "model"});
  if (!found || model == nullptr) return std::nullopt;
  Warnings given_already;
  const ModelOptions options = parse_recipe("model = " + to_toml(*model)).model;
  return read_mesh(inputs, *found, options, given_already).mesh;
}

}  // namespace

void add_saved_images(InputFiles& inputs, const std::string& path, const Value& manifest,
                      OutputFiles& files) {
  for (const auto& [key, name] : manifest.at("files").members()) {
    if (!key.starts_with("image_")) continue;
    if (auto bytes = inputs.read_if_usable(path_beside(path, name.text()))) {
      files.push_back({key, name.text(), std::move(*bytes)});
    }
  }
}

std::optional<Mesh> saved_maps(InputFiles& inputs, const std::string& path, const Value& manifest,
                               Warnings& warnings) {
  for (const char* key : {"glb", "skinned"}) {
    const Value* name = manifest.at("files").find(key);
    auto bytes =
        name != nullptr ? inputs.read_if_usable(path_beside(path, name->text())) : std::nullopt;
    if (bytes) return maps_in_glb(std::move(*bytes), name->text());
  }
  std::optional<Mesh> model = source_model(inputs, path, manifest);
  if (!model) {
    warnings.emplace_back(
        "the previews show no textures, since the bake has no GLB and its model is not nearby; "
        "bake with --emit glb");
    return std::nullopt;
  }
  if (const auto texture = find_input(
          path, manifest, nested(manifest, {"recipe", "material", "interior", "texture"}))) {
    model->materials.push_back(
        {.name = "interior", .color_map = {*texture, inputs.read(*texture)}});
  }
  return model;
}

}  // namespace shatter
