#include "jobs/variant_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace shatter {

std::string variant_name(const std::string& name, int variant) {
  return variant == 0 ? name : fmt::format("{}.v{}", name, variant + 1);
}

std::vector<std::string> names_with_variants(const OutputKinds& kinds, const Recipe& recipe) {
  const std::size_t levels = recipe.detail.lods.size();
  std::vector<std::string> names = output_names(kinds, recipe.name, levels);
  for (int variant = 1; variant < recipe.simulation.variants; ++variant) {
    std::ranges::move(
        output_names(rows_of_a_variant(kinds), variant_name(recipe.name, variant), levels),
        std::back_inserter(names));
  }
  return names;
}

OutputKinds rows_of_a_variant(OutputKinds kinds) {
  std::erase_if(kinds, [](const OutputKind* kind) { return kind->has(OutputTrait::mesh_only); });
  return kinds;
}

OutputFiles shared_files(const OutputKinds& kinds, const OutputFiles& first) {
  const OutputKinds own = rows_of_a_variant(kinds);
  OutputFiles shared;
  for (const OutputFile& file : first) {
    const bool is_own = std::ranges::any_of(own, [&](const OutputKind* kind) {
      return std::ranges::count(kind->names, file.key, &OutputName::key) > 0;
    });
    if (!is_own) shared.push_back(file);
  }
  return shared;
}

void share_repeated_files(OutputFiles& files, const OutputFiles& first) {
  for (OutputFile& file : files) {
    const bool is_for_a_mesh =
        file.key.starts_with("godot_mesh") || file.key.starts_with("godot_lod");
    if (!file.key.ends_with("_shader") && !is_for_a_mesh && file.key != "unity_package") continue;
    const OutputFile* same = find_file(first, file.key);
    if (same != nullptr && same->bytes == file.bytes) file.name = same->name;
  }
}

Value variant_entry(const Value& figures, const std::string& name, const OutputFiles& files,
                    Value drawn) {
  Value entry = Value::table({{"manifest", manifest_name(Producer::bake, name)},
                              {"texture", find_file(files, "texture")->name},
                              {"drawn", std::move(drawn)}});
  for (const char* key : {"frame_count", "clips", "max_error", "bounds"}) {
    if (const Value* figure = figures.find(key)) entry[key] = *figure;
  }
  return entry;
}

void add_variant_files(OutputFiles& all, OutputFiles files, int variant) {
  for (OutputFile& file : files) {
    if (std::ranges::count(all, file.name, &OutputFile::name) > 0) continue;
    file.key += fmt::format("_v{}", variant + 1);
    all.push_back(std::move(file));
  }
}

}  // namespace shatter
