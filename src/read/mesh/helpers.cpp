#include "read/mesh/helpers.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/numbers.h"
#include "base/text.h"

namespace shatter {
namespace {

/// In lower case, without Maya's namespace or the ".001" that Blender gives a copy.
std::string bare_name(std::string_view name) {
  name = name.substr(name.find_last_of(":|") + 1);
  const std::size_t dot = name.rfind('.');
  if (dot != name.npos && std::ranges::all_of(name.substr(dot + 1), is_digit)) {
    name = name.substr(0, dot);
  }
  return lower_case(name);
}

/// Godot takes "-hint" or "_hint" before any trailing number, or "$hint" anywhere.
bool has_godot_hint(std::string_view name, std::string_view hint) {
  if (name.find(fmt::format("${}", hint)) != name.npos) return true;
  name = name.substr(0, name.find_last_not_of("0123456789_. ") + 1);
  if (!name.ends_with(hint)) return false;
  name.remove_suffix(hint.size());
  return name.ends_with('-') || name.ends_with('_');
}

bool is_collision_name(std::string_view name) {
  for (const std::string_view prefix : {"ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"}) {
    if (name.starts_with(prefix)) return true;
  }
  for (const std::string_view hint : {"colonly", "convcolonly", "occonly", "navmesh"}) {
    if (has_godot_hint(name, hint)) return true;
  }
  return false;
}

struct DetailLevel {
  std::string stem;
  std::int64_t level = 0;
};

/// Of "crate_lod1", "crate.lod_1", "lod1" or "crate_lod1_lid".
std::optional<DetailLevel> detail_level(const std::string& name) {
  const auto is_gap = [](char c) { return c == '_' || c == '-' || c == '.' || c == ' '; };
  for (std::size_t at = name.find("lod"); at != name.npos; at = name.find("lod", at + 1)) {
    if (at > 0 && !is_gap(name[at - 1])) continue;
    const std::size_t first = at + 3 + (at + 3 < name.size() && is_gap(name[at + 3]) ? 1 : 0);
    const std::size_t end = std::min(name.find_first_not_of("0123456789", first), name.size());
    const auto level = parse_integer(std::string_view(name).substr(first, end - first));
    if (!level || (end < name.size() && !is_gap(name[end]))) continue;
    // Blender's old OBJ exporter adds the mesh's name, so what follows the level does not count.
    return DetailLevel{name.substr(0, at == 0 ? 0 : at - 1), *level};
  }
  return std::nullopt;
}

}  // namespace

std::string_view telling_name(const MeshFile& file, std::size_t object) {
  const auto is_made_up = [](std::string_view name) { return name.starts_with("nodes["); };
  const std::string& own = file.mesh.objects[object];
  if (!is_made_up(own)) return own;
  if (object < file.object_mesh_names.size() && !file.object_mesh_names[object].empty())
    return file.object_mesh_names[object];
  if (object >= file.object_parents.size()) return own;
  const auto named = std::ranges::find_if_not(file.object_parents[object], is_made_up);
  return named == file.object_parents[object].end() ? own : *named;
}

std::vector<bool> find_helpers(const MeshFile& file) {
  const std::size_t count = file.mesh.objects.size();
  std::vector<bool> is_helper = file.object_is_hidden;
  is_helper.resize(count);

  std::vector<std::optional<DetailLevel>> levels(count);
  std::map<std::string, std::int64_t> finest;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string own = bare_name(telling_name(file, i));
    if (is_collision_name(own) || has_godot_hint(own, "noimp")) is_helper[i] = true;
    levels[i] = detail_level(own);
    for (std::size_t k = 0; i < file.object_parents.size() && k < file.object_parents[i].size();
         ++k) {
      const std::string above = bare_name(file.object_parents[i][k]);
      if (has_godot_hint(above, "noimp")) is_helper[i] = true;
      if (!levels[i]) levels[i] = detail_level(above);
    }
    if (is_helper[i]) continue;
    // The finest level is often the one with no number.
    const DetailLevel level = levels[i].value_or(DetailLevel{own, 0});
    std::int64_t& best = finest.try_emplace(level.stem, level.level).first->second;
    best = std::min(best, level.level);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<DetailLevel>& level = levels[i];
    if (level && !is_helper[i] && level->level > finest[level->stem]) is_helper[i] = true;
  }
  return is_helper;
}

}  // namespace shatter
