#include "read/mesh/mtl.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "base/numbers.h"
#include "read/lines.h"
#include "read/mesh/obj_text.h"

namespace shatter {
namespace {

struct MtlEntry {
  std::string library;     ///< Its path, to which textures are relative.
  std::string statements;  ///< In the spelling that tinyobjloader knows.
  std::set<std::string> keywords;
};

using MtlEntries = std::map<std::string, MtlEntry>;

/// A statement that we use, respelt; empty for any other.
std::string plain_mtl_statement(const std::string& keyword, std::string_view rest) {
  for (const std::string_view known : {"map_Kd", "map_Ke", "map_bump", "bump", "norm"}) {
    if (keyword == lower_case(known)) return fmt::format("{} {}\n", known, obj_name(rest));
  }
  for (const std::string_view known : {"Kd", "Ke", "Ns", "Pr", "Pm", "Tr", "d"}) {
    if (keyword != lower_case(known)) continue;
    std::string numbers;
    for (rest = Lines::without_comment(rest); !trimmed(rest).empty();) {
      const auto value = parse_number(take_number_word(rest));
      if (!value) return "";
      numbers += fmt::format(" {:.9f}", std::clamp(*value, 0.0, 1e6));
    }
    // One number stands for a grey.
    return numbers.empty() ? "" : fmt::format("{0}{1}{1}{1}\n", known, numbers);
  }
  return "";
}

void add_mtl_entries(const ReferencedFile& library, MtlEntries& entries) {
  const std::string text = decode_text(library.bytes);
  Lines lines(text, library.path);
  MtlEntry* entry = nullptr;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "newmtl") {
      const auto [place, is_new] = entries.try_emplace(obj_name(line), MtlEntry{library.path});
      entry = is_new ? &place->second : nullptr;
    } else if (entry != nullptr) {
      const std::string statement = plain_mtl_statement(keyword, line);
      entry->statements += statement;
      if (!statement.empty()) entry->keywords.insert(keyword);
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

void apply_mtl_entry(const MeshSource& source, const MtlEntry& entry, Material& material,
                     Warnings& warnings) {
  std::istringstream stream("newmtl only\n" + entry.statements);
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> parsed;
  std::string notes;
  tinyobj::LoadMtl(&indices, &parsed, &stream, &notes, &notes);
  const tinyobj::material_t& mtl = parsed.front();

  const auto unit = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
  const auto texture = [&](const std::string& name) {
    return find_texture(source, entry.library, obj_name(name), warnings);
  };
  if (entry.keywords.contains("kd")) {
    material.color = {unit(mtl.diffuse[0]), unit(mtl.diffuse[1]), unit(mtl.diffuse[2])};
  } else if (!mtl.diffuse_texname.empty()) {
    material.color = Color{};
  }
  material.color.a = unit(mtl.dissolve);
  material.emission = {unit(mtl.emission[0]), unit(mtl.emission[1]), unit(mtl.emission[2])};
  material.metallic = unit(mtl.metallic);
  if (entry.keywords.contains("pr")) {
    material.roughness = unit(mtl.roughness);
  } else if (entry.keywords.contains("ns")) {
    material.roughness = unit(1 - std::sqrt(mtl.shininess / 1000));
  }
  material.color_map = texture(mtl.diffuse_texname);
  material.emission_map = texture(mtl.emissive_texname);
  material.normal_map = texture(mtl.normal_texname.empty() ? mtl.bump_texname : mtl.normal_texname);
}

}  // namespace

void apply_mtl_libraries(const MeshSource& source, std::span<const std::string> libraries,
                         std::vector<Material>& materials, Warnings& warnings) {
  MtlEntries entries;
  std::set<std::string> seen;
  for (const std::string& names : libraries) {
    if (names.empty() || !seen.insert(names).second) continue;
    if (add_mtl_library(source, names, entries)) continue;
    warnings.push_back(fmt::format("{}: its material library {} is missing, so it will look grey",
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
