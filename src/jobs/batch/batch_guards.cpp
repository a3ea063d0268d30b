#include "jobs/batch/batch_guards.h"

#include <algorithm>
#include <map>

#include "base/fail.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "emit/manifest.h"
#include "jobs/batch/up_to_date.h"
#include "jobs/variant_files.h"
#include "outputs/table.h"
#include "platform/files.h"
#include "platform/write_files.h"
#include "recipe/recipe_keys.h"

namespace shatter {
namespace {

/// A file in the output folder that is about to be written.
struct PlannedFile {
  std::string writer;  ///< For messages.
  std::string path;
  std::string identity;
  bool foreign = false;  ///< It exists, and the writer's last bake does not list it.
};

std::vector<std::string> listed_names(const std::string& folder, const std::string& stem) {
  std::vector<std::string> names{manifest_name(Producer::bake, stem)};
  const std::string path = path_in(folder, names.front());
  try {
    const Value manifest = parse_manifest(saved_bytes(path).value_or(""), path);
    for (const auto& [key, name] : manifest.at("files").members()) names.push_back(name.text());
    return names;
  } catch (const Error&) {
    return {};
  }
}

/// What is now in the folders that these rows fill. The bake may replace any of it.
std::vector<std::string> names_in_output_folders(const OutputKinds& kinds, const Recipe& recipe,
                                                 const std::string& folder) {
  std::vector<std::string> names;
  for (const OutputKind* kind : kinds) {
    for (const OutputName& name : kind->names) {
      if (!name.suffix.ends_with('/')) continue;
      for (int variant = 0; variant < recipe.simulation.variants.value_or(1); ++variant) {
        const std::string inner = variant_name(recipe.name, variant) + std::string(name.suffix);
        for (const std::string& file : names_in(path_in(folder, inner)))
          names.push_back(inner + file);
      }
    }
  }
  return names;
}

std::vector<PlannedFile> planned_files(const BatchItem& item, const std::string& folder) {
  std::vector<PlannedFile> files;
  if (!item.recipe) return files;
  const std::vector<std::string> listed = listed_names(folder, item.name);
  const OutputKinds kinds = chosen_outputs(Producer::bake, item.recipe->outputs);
  std::vector<std::string> names = names_with_variants(kinds, *item.recipe);
  std::ranges::move(names_in_output_folders(kinds, *item.recipe, folder),
                    std::back_inserter(names));
  for (const std::string& name : names) {
    const std::string path = path_in(folder, name);
    const bool foreign =
        std::ranges::count(listed, name) == 0 && kind_of_file(path) != FileKind::missing;
    files.push_back({"baking " + item.path, path, identity_of(path), foreign});
  }
  return files;
}

/// The rows that a recipe asks for, and those whose names are kept free for it anyway.
OutputKinds claimed_outputs(const Recipe& recipe) {
  const OutputKinds chosen = chosen_outputs(Producer::bake, recipe.outputs);
  OutputKinds kinds = outputs_of(Producer::bake);
  std::erase_if(kinds, [&](const OutputKind* kind) {
    return !kind->has(OutputTrait::reserved) && std::ranges::count(chosen, kind) == 0;
  });
  return kinds;
}

}  // namespace

void refuse_shared_names(const std::vector<BatchItem>& items) {
  // "wall" may write wall.sheet.png, which is also the texture of "wall.sheet". The folder may be
  // on, or be copied to, a file system that ignores letter case.
  std::map<std::string, const BatchItem*> owners;
  for (const BatchItem& item : items) {
    if (!item.recipe) continue;
    for (const std::string& name :
         names_with_variants(claimed_outputs(*item.recipe), *item.recipe)) {
      const auto [owner, is_new] = owners.emplace(caseless(name), &item);
      if (is_new) continue;
      fail(ErrorKind::request,
           "{} and {} would both write files such as {}; give one of them another name = \"...\"",
           owner->second->path, item.path, name);
    }
  }
}

void refuse_replaced_inputs(std::vector<BatchItem>& items, const InputFiles& lists,
                            const std::string& folder, const std::vector<std::string>& extra) {
  std::vector<std::vector<PlannedFile>> planned(items.size() + 1);
  parallel_for(items.size(), [&](std::size_t i) { planned[i] = planned_files(items[i], folder); });
  for (const std::string& name : extra) {
    const std::string path = path_in(folder, name);
    planned.back().push_back({"the batch", path, identity_of(path)});
  }
  std::map<std::string, const PlannedFile*> by_identity;
  bool any_foreign = false;
  for (const std::vector<PlannedFile>& files : planned) {
    for (const PlannedFile& file : files) {
      const auto [other, is_new] = by_identity.emplace(file.identity, &file);
      if (!is_new && &files == &planned.back()) {
        fail(ErrorKind::request, "{} and {} would both write {}; give the bake another name",
             other->second->writer, file.writer, file.path);
      }
      any_foreign = any_foreign || file.foreign;
    }
  }

  const auto spare = [&](const std::string& input, const std::string& reader) {
    const auto found = by_identity.find(identity_of(input));
    if (found == by_identity.end()) return;
    fail(ErrorKind::request, "{} would replace {}, an input of {}; choose another folder with -o",
         found->second->writer, found->second->path, reader);
  };
  for (const InputRecord& list : lists.records()) spare(list.path, "the batch");
  parallel_for(items.size(), [&](std::size_t i) {
    BatchItem& item = items[i];
    spare(item.path, "the batch");
    if (!item.recipe) return;
    for (const std::string& path : paths_in(keys_of(*item.recipe))) spare(path, item.path);

    // Reading every mesh is slow, and needless unless a file that is not ours would be lost.
    if (!any_foreign) return;
    InputFiles referenced;
    read_referenced_files(*item.recipe, referenced);
    for (const InputRecord& input : referenced.records()) {
      if (input.found()) spare(input.path, item.path);
    }
  });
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
    bool writes = is_here(manifest_name(Producer::bake, item.name));
    for (const auto& [key, name] : item.figures.at("files").members())
      writes = writes || is_here(name.text());
    if (!reads && !writes) continue;
    fail(ErrorKind::request, "the report would replace {}, an {} of {}; choose another name", path,
         reads ? "input" : "output", item.path);
  }
}

}  // namespace shatter
