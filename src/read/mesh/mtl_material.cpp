#include "read/mesh/mtl_material.h"

#include <algorithm>
#include <set>

#include "base/left_out.h"
#include "base/numbers.h"
#include "read/lines.h"
#include "read/mesh/loose_maps.h"
#include "read/mesh/obj_text.h"

namespace shatter {
namespace {

float up_to(double most, double value) { return static_cast<float>(std::clamp(value, 0.0, most)); }

/// A statement such as "map_Kd -s 4 4 wall.png".
struct MtlMap : GreyMap {
  std::string file;
  double strength = 1;
  bool is_remapped = false;
};

/// Takes up to `most` numbers, but never the last word, which is the file's name.
std::vector<double> take_option_numbers(std::string_view& text, std::size_t most) {
  std::vector<double> numbers;
  for (std::string_view rest = text; numbers.size() < most; text = rest) {
    const std::optional<double> number = parse_number(take_word(rest));
    if (!number || trimmed(rest).empty()) break;
    numbers.push_back(*number);
  }
  return numbers;
}

/// Applies the option at the front of `text` and takes it off, if there is one.
bool take_map_option(std::string_view& text, MtlMap& map) {
  std::string_view rest = text;
  const std::string option = lower_case(take_word(rest));
  if (option == "-s" || option == "-o" || option == "-t") {
    std::vector<double> numbers = take_option_numbers(rest, 3);
    numbers.resize(2, option == "-s" ? 1 : 0);
    if (option == "-s") map.image.transform.scale = {numbers[0], numbers[1]};
    if (option == "-o") map.image.transform.offset = {numbers[0], numbers[1]};
  } else if (option == "-mm") {
    const std::vector<double> numbers = take_option_numbers(rest, 2);
    map.is_remapped = numbers != std::vector<double>{0, 1} && numbers != std::vector<double>{0};
  } else if (option == "-bm") {
    map.strength = parse_number(take_word(rest)).value_or(1);
  } else if (option == "-clamp") {
    if (lower_case(take_word(rest)) == "on") map.image.sampler = {Wrap::clamp, Wrap::clamp};
  } else if (option == "-imfchan") {
    const std::size_t channel = std::string_view("rgbm").find(lower_case(take_word(rest)));
    map.channel = channel < 4 ? static_cast<int>(channel) : -1;
  } else if (std::set<std::string_view>{"-blendu", "-blendv", "-boost", "-cc", "-colorspace",
                                        "-texres", "-type"}
                 .contains(option)) {
    take_word(rest);
  } else {
    return false;
  }
  text = rest;
  return true;
}

MtlMap parse_mtl_map(std::string_view text) {
  MtlMap map;
  while (take_map_option(text, map)) {
  }
  // Some exporters put the options after the name.
  for (std::size_t at = text.find(" -"); at != text.npos; at = text.find(" -", at + 1)) {
    std::string_view rest = text.substr(at);
    const std::string padded = std::string(rest) + " name";
    MtlMap with_more = map;
    rest = padded;
    while (take_map_option(rest, with_more)) {
    }
    if (trimmed(rest) != "name") continue;
    map = with_more;
    text = text.substr(0, at);
    break;
  }
  map.file = obj_name(text);
  return map;
}

class MtlTranslator {
 public:
  MtlTranslator(const MeshSource& source, const MtlEntry& entry, Material& material,
                Warnings& warnings)
      : source_(source), entry_(entry), material_(material), warnings_(warnings) {}

  void translate() {
    read_colors();
    read_opacity();
    read_shine();
    const MtlMap bump =
        map({"norm", "map_norm", "map_normal", "map_kn", "map_bump", "bump", "disp", "map_disp"});
    loose_.bump = bump.image;
    loose_.bump_strength = bump.strength;
    material_.occlusion_map = map({"map_ao"}).image;
    add_loose_maps(material_, loose_, source_.path, warnings_);
    note_unused();
  }

 private:
  /// One number stands for a grey.
  [[nodiscard]] std::optional<Vec3> color(std::string_view keyword) const {
    const auto found = entry_.statements.find(keyword);
    if (found == entry_.statements.end()) return std::nullopt;
    std::vector<double> numbers;
    for (std::string_view rest = Lines::without_comment(found->second); !trimmed(rest).empty();) {
      const std::optional<double> value = parse_number(take_number_word(rest));
      if (!value) return std::nullopt;
      numbers.push_back(up_to(1e6, *value));
    }
    if (numbers.empty()) return std::nullopt;
    return Vec3{numbers[0], numbers[1 % numbers.size()], numbers[2 % numbers.size()]};
  }

  [[nodiscard]] std::optional<double> number(std::string_view keyword) const {
    const std::optional<Vec3> given = color(keyword);
    return given ? std::optional((given->x + given->y + given->z) / 3) : std::nullopt;
  }

  /// The first of these statements that the entry has.
  MtlMap map(std::initializer_list<std::string_view> keywords) {
    for (const std::string_view keyword : keywords) {
      const auto found = entry_.statements.find(keyword);
      if (found == entry_.statements.end()) continue;
      MtlMap given = parse_mtl_map(found->second);
      TextureImage image = find_texture(source_, entry_.library, given.file, warnings_);
      given.image.name = std::move(image.name);
      given.image.bytes = std::move(image.bytes);
      used_files_.insert(given.file);
      if (given.is_remapped) note_left_out(warnings_, source_.path, "the -mm option of its maps");
      return given;
    }
    return {};
  }

  /// A colour multiplies its map. But in Blender the map replaces it, and Maya writes black.
  void read_colors() {
    material_.color_map = map({"map_kd"}).image;
    material_.emission_map = map({"map_ke"}).image;
    const std::optional<Vec3> diffuse = color("kd");
    if (!material_.color_map.name.empty() &&
        (diffuse.value_or(Vec3{}) == Vec3{} || entry_.is_from_blender)) {
      material_.color = Color{};
    } else if (diffuse) {
      material_.color = {up_to(1, diffuse->x), up_to(1, diffuse->y), up_to(1, diffuse->z)};
    }
    material_.emission = to_float(color("ke").value_or(Vec3{}));
    if (!material_.emission_map.name.empty() && material_.emission == Vec3f{}) {
      material_.emission = {1, 1, 1};
    }
  }

  void read_opacity() {
    loose_.opacity = map({"map_d", "map_opacity"});
    if (loose_.opacity.image.name.empty()) loose_.opacity = {map({"map_tr"}).image, true};
    // Exporters disagree on which way Tr runs, and none means a material that cannot be seen.
    std::optional<double> opacity = number("d");
    if (const auto clear = number("tr"); !opacity && clear) opacity = *clear < 1 ? 1 - *clear : 1;
    const double filter = number("tf").value_or(0);
    if (entry_.is_from_blender) {
      material_.transmission = up_to(1, filter);
    } else if (!opacity && filter > 0) {
      opacity = filter;  // As Maya writes it.
    }
    const bool is_replaced =
        !loose_.opacity.image.bytes.empty() && (entry_.is_from_blender || opacity == 0.0);
    material_.color.a = is_replaced ? 1 : up_to(1, opacity.value_or(1));
  }

  void read_shine() {
    if (const auto roughness = number("pr")) {
      material_.roughness = up_to(1, *roughness);
    } else if (const auto exponent = number("ns")) {
      material_.roughness = up_to(1, 1 - std::sqrt(*exponent / 1000));
    }
    loose_.roughness = map({"map_pr"});
    if (loose_.roughness.image.name.empty()) {
      loose_.roughness = map({"map_ns"});
      loose_.roughness.is_inverted = !entry_.is_from_blender;  // Blender puts roughness there.
    }
    // Without its PBR option, Blender writes metal as the ambient colour of a model that reflects.
    const double model = number("illum").value_or(2);
    const bool reflects = entry_.is_from_blender && (model == 3 || model == 6);
    material_.metallic = up_to(1, number("pm").value_or(reflects ? number("ka").value_or(0) : 0));
    loose_.metallic =
        entry_.is_from_blender ? map({"map_pm", "map_refl", "refl"}) : map({"map_pm"});
  }

  void note_unused() {
    for (const auto& [keyword, rest] : entry_.statements) {
      const bool is_map = keyword.starts_with("map_") || keyword == "bump" || keyword == "disp" ||
                          keyword == "decal" || keyword == "refl";
      if (!is_map || keyword == "map_aat") continue;
      const std::string file = parse_mtl_map(rest).file;
      if (file.empty() || used_files_.contains(file)) continue;
      note_left_out(warnings_, source_.path, fmt::format("the map for {}", excerpt(keyword)));
    }
    for (const auto& [keyword, feature] :
         {std::pair{"pc", "its clear coat"}, std::pair{"ps", "its sheen"},
          std::pair{"aniso", "its anisotropy"}}) {
      if (number(keyword) > 0.0) note_left_out(warnings_, source_.path, feature);
    }
  }

  const MeshSource& source_;
  const MtlEntry& entry_;
  Material& material_;
  Warnings& warnings_;
  LooseMaps loose_;
  std::set<std::string> used_files_;
};

}  // namespace

void apply_mtl_entry(const MeshSource& source, const MtlEntry& entry, Material& material,
                     Warnings& warnings) {
  MtlTranslator(source, entry, material, warnings).translate();
}

}  // namespace shatter
