#include "pipeline/batch_plan.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "base/parallel.h"
#include "emit/manifest.h"
#include "emit/write_files.h"
#include "pipeline/saved_files.h"
#include "pipeline/up_to_date.h"
#include "read/paths.h"
#include "read/read_mesh.h"
#include "read/text.h"
#include "recipe/load_recipe.h"
#include "recipe/recipe_keys.h"

namespace shatter {
namespace {

bool is_folder(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

std::vector<std::string> recipes_under(const std::string& folder) {
  std::vector<std::string> recipes;
  std::error_code error;
  std::filesystem::recursive_directory_iterator it(folder, error);
  for (; !error && it != std::filesystem::recursive_directory_iterator(); it.increment(error)) {
    const std::string path = it->path().string();
    if (base_name(path).starts_with('.')) {
      it.disable_recursion_pending();
    } else if (is_recipe_path(path) && !is_folder(path)) {
      recipes.push_back(path);
    }
  }
  if (error) fail(ErrorKind::input, "{}: cannot be searched: {}", folder, error.message());
  if (recipes.empty())
    fail(ErrorKind::input, "{}: there is no .toml recipe in this folder", folder);
  std::ranges::sort(recipes);
  return recipes;
}

bool is_bakeable(const std::string& path) {
  return is_recipe_path(path) || has_mesh_extension(path);
}

std::vector<std::string> entries_of_list(const std::string& path, InputFiles& lists) {
  std::vector<std::string> entries;
  const std::string text = lists.read_text(path);
  FileLine where{path};
  for (std::string_view rest = text; !rest.empty();) {
    ++where.line;
    std::string_view line = trimmed(take_until(rest, '\n'));
    if (line.empty() || line.starts_with('#')) continue;
    if (line.size() > 2 && line.starts_with('"') && line.ends_with('"'))
      line = line.substr(1, line.size() - 2);
    entries.push_back(path_beside(path, line));
    if (!is_bakeable(entries.back()) && !is_folder(entries.back())) {
      where.fail("{} is not the path of a recipe, a mesh or a folder", excerpt(line));
    }
  }
  if (entries.empty()) FileLine{path}.fail("the list names no recipe");
  return entries;
}

void load_item(BatchItem& item) {
  try {
    item.recipe = load_recipe(item.files, item.path, item.overrides);
    item.name = item.recipe->name;
  } catch (const Error& error) {
    item.recipe.reset();
    item.name = default_name(item.path);
    item.status = BatchItem::Status::failed;
    item.exit_code = static_cast<int>(error.kind());
    item.error = error.what();
  }
}

void refuse_shared_names(const std::vector<BatchItem>& items) {
  // "wall" may write wall.sheet.png, which is also the texture of "wall.sheet".
  constexpr std::array<std::string_view, 8> endings{
      "", ".sheet", ".skinned", ".events", ".hulls", ".hulls.final", ".babylon.nme", ".dust"};

  // The folder may be on, or be copied to, a file system that ignores letter case.
  std::map<std::string, const BatchItem*> owners;
  for (const BatchItem& item : items) {
    if (!item.recipe) continue;
    for (const std::string_view ending : endings) {
      const auto [owner, is_new] = owners.emplace(lower_case(item.name) += ending, &item);
      if (is_new) continue;
      fail(ErrorKind::request,
           "{} and {} would both write files named {}{}.*; give one of them another name = \"...\"",
           owner->second->path, item.path, item.name, ending);
    }
  }
}

/// Each bake guards its own inputs. This guards the meshes and images that the others name.
void refuse_replaced_inputs(std::vector<BatchItem>& items, const std::string& folder) {
  std::map<std::string, const BatchItem*> writers;
  const std::string place = identity_of(folder);
  for (const BatchItem& item : items) {
    if (!item.recipe) continue;
    writers[path_in(place, item.name + ".obj")] = writers[path_in(place, item.name + ".png")] =
        &item;
    const Outputs& outputs = item.recipe->outputs;
    if (outputs.emits("glb") || !outputs.targets.empty())
      writers[path_in(place, item.name + ".glb")] = &item;
  }
  for (BatchItem& item : items) {
    if (!item.recipe) continue;
    for (const std::string& path : paths_in(keys_of(*item.recipe))) {
      const auto writer = writers.find(identity_of(path));
      if (writer == writers.end()) continue;
      fail(ErrorKind::request,
           "baking {} would replace {}, an input of {}; choose another folder with -o",
           writer->second->path, path_in(folder, base_name(writer->first)), item.path);
    }
  }
}

}  // namespace

std::string_view name_of(BatchItem::Status status) {
  constexpr std::array<std::string_view, 4> names{"pending", "skipped", "baked", "failed"};
  return names.at(static_cast<std::size_t>(status));
}

std::vector<std::string> batch_inputs(const std::vector<std::string>& operands, InputFiles& lists) {
  std::vector<std::string> inputs;
  std::set<std::string> seen;
  for (const std::string& operand : operands) {
    const bool is_list = !is_bakeable(operand) && !is_folder(operand);
    for (const std::string& entry :
         is_list ? entries_of_list(operand, lists) : std::vector{operand}) {
      for (const std::string& path : is_folder(entry) ? recipes_under(entry) : std::vector{entry}) {
        // A link to a recipe is a recipe of its own, with another name and other neighbours.
        const std::filesystem::path file = path;
        const std::string place = identity_of((file.parent_path() / ".").string());
        if (seen.insert(path_in(place, file.filename().string())).second) inputs.push_back(path);
      }
    }
  }
  return inputs;
}

std::vector<BatchItem> plan_batch(const std::vector<std::string>& inputs,
                                  const Overrides& overrides, const std::string& folder) {
  std::vector<BatchItem> items(inputs.size());
  parallel_for(items.size(), [&](std::size_t i) {
    items[i].path = inputs[i];
    items[i].overrides = overrides;
    load_item(items[i]);
  });
  std::ranges::sort(items, [](const BatchItem& a, const BatchItem& b) {
    return std::tie(a.name, a.path) < std::tie(b.name, b.path);
  });
  refuse_shared_names(items);
  refuse_replaced_inputs(items, folder);
  return items;
}

std::vector<InputRecord> inputs_of(std::vector<BatchItem>& items, const InputFiles& lists) {
  std::vector<InputRecord> inputs = lists.records();
  for (BatchItem& item : items) {
    inputs.push_back({item.path, ""});
    if (!item.recipe) continue;
    for (const std::string& path : paths_in(keys_of(*item.recipe))) inputs.push_back({path, ""});
  }
  return inputs;
}

void check_report_spares_bakes(const std::string& path, const std::vector<BatchItem>& items,
                               const std::string& folder) {
  const std::optional<std::string> bytes = saved_bytes(path);
  if (!bytes) return;
  const Value as_input = input_list({InputRecord{path, hash_of(*bytes)}}).items().front();
  const std::string place = identity_of(path);
  const std::string home = identity_of(folder);
  const auto is_here = [&](const std::string& name) { return path_in(home, name) == place; };
  for (const BatchItem& item : items) {
    if (item.status != BatchItem::Status::baked && item.status != BatchItem::Status::skipped)
      continue;
    const bool reads = std::ranges::count(item.figures.at("inputs").items(), as_input) > 0;
    bool writes = is_here(item.name + ".json");
    for (const auto& [key, name] : item.figures.at("files").members())
      writes = writes || is_here(name.text());
    if (!reads && !writes) continue;
    fail(ErrorKind::request, "the report would replace {}, an {} of {}; choose another name", path,
         reads ? "input" : "output", item.path);
  }
}

void ask_for_picture(BatchItem& item) {
  if (!item.recipe || item.recipe->outputs.emits("sheet") || item.recipe->outputs.emits("gif"))
    return;
  std::string extras;
  for (const std::string& extra : item.recipe->outputs.emit) extras += extra + ',';
  item.overrides.push_back(parse_setting("output.emit=" + extras + "sheet"));
  item.recipe->outputs.emit.emplace_back("sheet");
}

void skip_current(std::vector<BatchItem>& items, const std::string& folder) {
  parallel_for(items.size(), [&](std::size_t i) {
    BatchItem& item = items[i];
    if (!item.recipe) return;
    if (const std::optional<Value> manifest = current_manifest(*item.recipe, item.files, folder)) {
      item.status = BatchItem::Status::skipped;
      item.figures = figures_of(*manifest);
    }
  });
}

}  // namespace shatter
