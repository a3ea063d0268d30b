#include "recipe/load_recipe.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "recipe/given.h"
#include "recipe/model_markers.h"
#include "recipe/recipe_keys.h"
#include "recipe/store.h"

namespace shatter {
namespace {

/// Leaves room for the longest suffix within a file name's 255 bytes.
constexpr std::size_t max_name_bytes = 200;

bool is_unfit_for_name(char c) { return (c >= 0 && c < ' ') || c == 0x7f || c == '/' || c == '\\'; }

/// A newer recipe may hold any key, so this comes before every other check.
void check_format_version(const Document& document) {
  const Value* version = document.root.find("format_version");
  if (version == nullptr || !version->is(Value::Kind::integer)) return;
  if (version->integer() <= Recipe::newest_format_version) return;
  fail(ErrorKind::request,
       "{}, line {}: format_version is {}, but this shatter reads recipes up to version {}; use a "
       "newer shatter",
       document.path, document.lines.at("format_version"), version->integer(),
       Recipe::newest_format_version);
}

/// Fills in what parts leave to the rest of the recipe. `says_hide` is whether it gives
/// output.hide_cracks, which then decides whether any cracks are hidden.
void settle_parts(Recipe& recipe, bool says_hide) {
  const bool hides_all = says_hide && recipe.encode.hide_cracks;
  bool hides_any = recipe.material.part.hides_cracks = hides_all || recipe.material.hides_cracks();
  for (PartOptions& part : recipe.parts) {
    const MaterialOptions& material = part.material ? *part.material : recipe.material;
    if (!part.hide_cracks) part.hide_cracks = hides_all || material.hides_cracks();
    hides_any |= *part.hide_cracks || (part.coat && part.coat->material.hides_cracks());
    // As a whole model does, a part that blows cut starts whole.
    if (recipe.fracture.empty() && part.is_dynamic(false)) part.fracture.given = true;
  }
  if (!says_hide) recipe.encode.hide_cracks = hides_any;
}

Recipe recipe_from(const Document& document, const std::string& input, const Overrides& overrides,
                   const MarkerLookup& markers = {}) {
  check_format_version(document);
  Recipe recipe;
  store(keys_of(recipe), document, overrides, recipe_key_tree(), markers);
  if (!recipe.parts.empty()) {
    settle_parts(recipe,
                 Given(document, overrides).member("output").member("hide_cracks").exists());
  }
  if (recipe.fracture.empty() && !recipe.simulation.dynamic.enabled) recipe.fracture.emplace_back();
  if (recipe.name.empty() && !input.empty()) recipe.name = default_name(input);
  if (!recipe.name.empty()) check_name(recipe.name);
  return recipe;
}

Recipe marked_recipe(InputFiles& files, const Document& document, const std::string& input,
                     const Overrides& overrides) {
  return with_model_markers(files, [&](const MarkerLookup& markers) {
    return recipe_from(document, input, overrides, markers);
  });
}

}  // namespace

Recipe load_recipe(InputFiles& files, const std::string& input, const Overrides& overrides) {
  if (is_recipe_path(input))
    return load_recipe_text(files, files.read_text(input), input, overrides);
  Document document;
  if (!input.empty()) {
    document.root["input"] = input;
    document.root["force"].push_back(Value::table({{"type", "explosion"}}));
  }
  return marked_recipe(files, document, input, overrides);
}

Recipe load_recipe_text(InputFiles& files, std::string_view text, const std::string& path,
                        const Overrides& overrides) {
  return marked_recipe(files, parse_document(text, path), path, overrides);
}

Recipe parse_recipe(std::string_view text, const std::string& path, const Overrides& overrides) {
  return recipe_from(parse_document(text, path), path, overrides);
}

bool is_recipe_path(std::string_view path) { return extension_of(path) == "toml"; }

std::string default_name(std::string_view path) {
  std::string name = decode_text(stem_of(path));
  std::ranges::replace_if(name, is_unfit_for_name, '_');
  return name.empty() ? "model" : name;
}

void check_name(const std::string& name) {
  if (name.empty() || name == "." || name == ".." || std::ranges::any_of(name, is_unfit_for_name)) {
    fail(ErrorKind::request,
         "the name {} cannot begin a file name: it must hold no slash or control character. Choose "
         "the folder with -o",
         excerpt(name));
  }
  if (decode_text(name) != name) {
    fail(ErrorKind::request, "the name {} is not plain UTF-8 text; choose another", excerpt(name));
  }
  if (name.size() > max_name_bytes) {
    fail(ErrorKind::request, "the name {} is over {} bytes long; choose another with --name",
         excerpt(name), max_name_bytes);
  }
}

Value resolved(const Recipe& recipe) {
  // Keys can set what they are bound to, but resolved_values() only reads.
  Value values = resolved_values(keys_of(const_cast<Recipe&>(recipe)));

  // Other empty lists are left out, as they mean nothing.
  const auto keep_if_empty = [](const OwnLevels& levels, Value& table) {
    if (levels.given && levels.items.empty()) table["fracture"] = Value::list();
  };
  for (std::size_t i = 0; i < recipe.parts.size(); ++i) {
    Value& table = values["part"].items()[i];
    keep_if_empty(recipe.parts[i].fracture, table);
    if (const auto& coat = recipe.parts[i].coat) keep_if_empty(coat->fracture, table["coat"]);
  }
  return values;
}

}  // namespace shatter
