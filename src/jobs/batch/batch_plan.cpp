#include "jobs/batch/batch_plan.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "emit/manifest.h"
#include "jobs/batch/up_to_date.h"
#include "outputs/table.h"
#include "platform/files.h"
#include "platform/write_files.h"
#include "read/read_mesh.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

bool is_folder(const std::string& path) { return kind_of_file(path) == FileKind::folder; }

std::vector<std::string> recipes_under(const std::string& folder) {
  std::vector<std::string> recipes = files_under(folder);
  std::erase_if(recipes, [](const std::string& path) { return !is_recipe_path(path); });
  if (recipes.empty())
    fail(ErrorKind::input, "{}: there is no .toml recipe in this folder", folder);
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
        const std::string place = identity_of(path_beside(path, "."));
        if (seen.insert(path_in(place, base_name(path))).second) inputs.push_back(path);
      }
    }
  }
  return inputs;
}

std::vector<BatchItem> plan_batch(const std::vector<std::string>& inputs,
                                  const Overrides& overrides) {
  std::vector<BatchItem> items(inputs.size());
  parallel_for(items.size(), [&](std::size_t i) {
    items[i].path = inputs[i];
    items[i].overrides = overrides;
    load_item(items[i]);
  });
  std::ranges::sort(items, [](const BatchItem& a, const BatchItem& b) {
    return std::tie(a.name, a.path) < std::tie(b.name, b.path);
  });
  return items;
}

void ask_for_picture(BatchItem& item) {
  if (!item.recipe) return;
  const OutputKinds kinds = chosen_outputs(Producer::bake, item.recipe->outputs);
  if (find_output(kinds, "sheet") != nullptr || find_output(kinds, "gif") != nullptr) return;
  std::string extras;
  for (const std::string& extra : item.recipe->outputs.emit) extras += extra + ',';
  if (find_output(kinds, "html") == nullptr) {
    extras += "html,";
    item.recipe->outputs.emit.emplace_back("html");
  }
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
