#include "read/mesh/mtl.h"

#include <set>

#include "read/lines.h"
#include "read/mesh/mtl_material.h"
#include "read/mesh/obj_text.h"

namespace shatter {
namespace {

using MtlEntries = std::map<std::string, MtlEntry>;

void add_mtl_entries(const ReferencedFile& library, MtlEntries& entries) {
  const std::string text = decode_text(library.bytes);
  Lines lines(text, library.path);
  const bool is_from_blender = trimmed(text).starts_with("# Blender");
  MtlEntry* entry = nullptr;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "newmtl") {
      const auto [place, is_new] =
          entries.try_emplace(obj_name(line), MtlEntry{library.path, is_from_blender});
      entry = is_new ? &place->second : nullptr;
    } else if (entry != nullptr) {
      entry->statements[keyword] = line;
    }
  }
}

/// `names` is one name with spaces in it, or several names. Returns whether any was found.
bool add_mtl_library(const MeshSource& source, const std::string& names, MtlEntries& entries) {
  if (const auto library = source.find(source.path, names)) {
    add_mtl_entries(*library, entries);
    return true;
  }
  bool found = false;
  for (const std::string_view word : words_of(names)) {
    if (extension_of(obj_name(word)) != "mtl" || word == names) continue;
    if (const auto library = source.find(source.path, obj_name(word))) {
      add_mtl_entries(*library, entries);
      found = true;
    }
  }
  // A model and its library are often renamed together.
  if (const auto twin =
          found ? std::nullopt : source.find(source.path, stem_of(source.path) + ".mtl")) {
    add_mtl_entries(*twin, entries);
    found = true;
  }
  return found;
}

}  // namespace

void apply_mtl_libraries(const MeshSource& source, std::span<const std::string> libraries,
                         std::vector<Material>& materials, Warnings& warnings) {
  MtlEntries entries;
  std::set<std::string> seen;
  for (const std::string& names : libraries) {
    if (names.empty() || !seen.insert(names).second) continue;
    if (add_mtl_library(source, names, entries)) continue;
    warnings.push_back(
        fmt::format("{}: its material library {} is missing or unusable, so it will look grey",
                    base_name(source.path), excerpt(base_name(names))));
  }
  for (Material& material : materials) {
    if (const auto entry = entries.find(material.name); entry != entries.end()) {
      apply_mtl_entry(source, entry->second, material, warnings);
    } else if (!entries.empty() && material.name != Material{}.name) {
      warnings.push_back(fmt::format("{}: no library defines the material {}",
                                     base_name(source.path), excerpt(material.name)));
    }
  }
}

}  // namespace shatter
