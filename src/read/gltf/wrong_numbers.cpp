#include "read/gltf/wrong_numbers.h"

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/text.h"
#include "read/gltf/gltf_json.h"

namespace shatter {
namespace {

/// A key of glTF's that has a default, and holds a number or a list of them.
struct NumericKey {
  std::string_view name;
  std::size_t length = 0;  ///< In a node or a material, if it must be a list of that length.
};

constexpr auto numeric_keys = std::to_array<NumericKey>({{"translation", 3},
                                                         {"rotation", 4},
                                                         {"scale", 3},
                                                         {"matrix", 16},
                                                         {"emissiveFactor", 3},
                                                         {"alphaCutoff"},
                                                         {"byteOffset"},
                                                         {"children"},
                                                         {"emissiveStrength"},
                                                         {"index"},
                                                         {"indices"},
                                                         {"inverseBindMatrices"},
                                                         {"joints"},
                                                         {"material"},
                                                         {"mesh"},
                                                         {"mode"},
                                                         {"nodes"},
                                                         {"offset"},
                                                         {"sampler"},
                                                         {"skin"},
                                                         {"source"},
                                                         {"strength"},
                                                         {"texCoord"},
                                                         {"weights"},
                                                         {"wrapS"},
                                                         {"wrapT"}});

bool is_wrong(std::string_view key, const Value& value, bool is_outermost) {
  // Some exporters write null for what they leave unset.
  if (value.is_null() || value.is(Value::Kind::table)) return false;
  const auto known = std::ranges::find(numeric_keys, key, &NumericKey::name);
  if (known == numeric_keys.end() && !key.ends_with("Factor")) return false;
  const std::size_t length = is_outermost && known != numeric_keys.end() ? known->length : 0;
  if (!value.is(Value::Kind::list)) return length > 0 || !value.is_numeric();
  return !std::ranges::all_of(value.items(), &Value::is_numeric) ||
         (length > 0 && !value.items().empty() && value.items().size() != length);
}

/// Others may give the same keys other meanings.
bool is_standard(std::string_view extension) {
  return extension.starts_with("KHR_materials_") || extension == "KHR_texture_transform";
}

void find_wrong(const Value& json, const std::string& place, bool is_outermost,
                std::vector<std::string>& found) {
  if (json.is(Value::Kind::list)) {
    std::size_t number = 0;
    for (const Value& item : json.items()) {
      if (item.is(Value::Kind::table))
        find_wrong(item, fmt::format("{}[{}]", place, number), is_outermost, found);
      ++number;
    }
  }
  if (!json.is(Value::Kind::table)) return;
  for (const auto& [key, value] : json.members()) {
    if (key == "extras" || (place.ends_with(".extensions") && !is_standard(key))) continue;
    if (is_wrong(key, value, is_outermost)) {
      found.push_back(fmt::format("{}.{}", place, key));
    } else if (value.is(Value::Kind::table) || value.is(Value::Kind::list)) {
      find_wrong(value, fmt::format("{}.{}", place, key), false, found);
    }
  }
}

}  // namespace

void note_wrong_numbers(const Value& json, std::string_view path, Warnings& warnings) {
  std::vector<std::string> found;
  for (const char* list :
       {"scenes", "nodes", "meshes", "accessors", "skins", "materials", "textures", "samplers"}) {
    find_wrong(member_of(json, list), list, true, found);
  }
  if (found.empty()) return;
  warnings.push_back(fmt::format(
      "{}: numbers are missing from {}{}, so defaults are used instead", base_name(path), found[0],
      found.size() > 1 ? fmt::format(" and {} more", found.size() - 1) : ""));
}

}  // namespace shatter
