#include "emit/obj/mtl.h"

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "emit/obj/mtl_maps.h"

namespace shatter {
namespace {

/// `wanted` if it is free, and otherwise with a number before `ending`.
std::string claim_name(const std::string& wanted, const std::string& ending,
                       std::set<std::string>& taken) {
  std::string name = wanted + ending;
  for (int copy = 2; !taken.insert(name).second; ++copy) {
    name = fmt::format("{}_{}{}", wanted, copy, ending);
  }
  return name;
}

/// Copies images into a folder beside the MTL, each once.
class ImageCopies {
 public:
  ImageCopies(std::string folder, OutputFiles& files)
      : folder_(std::move(folder)), files_(&files) {}

  /// What the MTL calls the image. One that was not found keeps the name that the model gave it.
  std::string reference(const TextureImage& image) {
    if (image.bytes.empty()) return plain_name(image.name);
    for (const OutputFile& file : *files_) {
      if (file.bytes == image.bytes.view()) return file.name;
    }
    std::string extension = portable(extension_of(image.name));
    if (image.bytes.view().starts_with("\x89PNG")) extension = "png";
    if (image.bytes.view().starts_with("\xff\xd8") && extension != "jpeg") extension = "jpg";
    std::string stem = portable(stem_of(image.name));

    // Some file systems ignore letter case.
    const auto same_but_for_case = [&](const std::string& other) {
      return caseless(stem_of(other)) == caseless(stem);
    };
    if (std::ranges::any_of(taken_, same_but_for_case)) stem += fmt::format("_{}", taken_.size());
    const std::string name = claim_name(stem.empty() ? "image" : stem,
                                        '.' + (extension.empty() ? "bin" : extension), taken_);
    files_->push_back({fmt::format("image_{}", taken_.size() - 1), folder_ + '/' + name,
                       std::string(image.bytes.view())});
    return files_->back().name;
  }

 private:
  /// Many MTL readers end a file name at a space.
  static std::string portable(std::string_view text) {
    constexpr std::size_t longest = 100;
    std::string name = plain_name(text.substr(0, longest));
    std::ranges::replace_if(
        name,
        [](char c) { return std::string_view(" /\\:*?\"<>|#").find(c) != std::string_view::npos; },
        '_');
    return name;
  }

  std::string folder_;
  OutputFiles* files_;
  std::set<std::string> taken_;
};

bool has_maps(const Material& material) {
  return !material.color_map.bytes.empty() || !material.normal_map.bytes.empty() ||
         !material.emission_map.bytes.empty();
}

/// A value that only multiplies a map would be far too strong alone.
Material without_maps(Material material) {
  if (!material.emission_map.name.empty()) material.emission = {};
  if (!material.metallic_roughness_map.name.empty()) material.metallic = 0;
  if (material.alpha_mode == AlphaMode::mask) material.color.a = 1;
  return material;
}

std::string material_text(const Material& material, const std::string& name) {
  constexpr float most_clear = 0.75F;  // MTL has only opacity, and glass should not vanish.
  const Color& color = material.color;
  const float smoothness = 1 - material.roughness;
  std::string text = fmt::format(
      "newmtl {}\nKd {} {} {}\nKs 0.04 0.04 0.04\nNs {:.6g}\nPr {}\nPm {}\nd {}\nillum 2\n", name,
      color.r, color.g, color.b, 1000 * smoothness * smoothness, material.roughness,
      material.metallic, color.a * (1 - most_clear * material.transmission));
  const Vec3f& glow = material.emission;
  if (glow != Vec3f{}) text += fmt::format("Ke {} {} {}\n", glow.x, glow.y, glow.z);
  return text;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string text = decode_text(std::string(name));
  for (const std::string_view line_break : {"\u0085", "\u2028", "\u2029"}) {
    for (auto at = text.find(line_break); at != std::string::npos; at = text.find(line_break)) {
      text.replace(at, line_break.size(), " ");
    }
  }
  std::ranges::replace_if(
      text, [](char c) { return (c >= 0 && c < ' ') || c == 0x7f; }, ' ');
  std::string plain;
  for (const std::string_view word : words_of(text))
    plain.append(plain.empty() ? "" : " ").append(word);
  if (plain.starts_with('#')) plain.front() = '_';
  if (plain.ends_with('\\')) plain.back() = '_';  // It would continue the line.
  return plain;
}

std::vector<std::string> material_names(std::span<const Material> materials) {
  std::vector<std::string> names(materials.size());
  std::set<std::string> taken;
  for (const bool interiors : {true, false}) {
    for (std::size_t i = 0; i < materials.size(); ++i) {
      if (materials[i].is_interior != interiors) continue;
      const std::string plain = plain_name(materials[i].name);
      names[i] = claim_name(plain.empty() ? "material" : plain, "", taken);
    }
  }
  return names;
}

OutputFiles mtl_files(std::span<const Material> materials, std::span<const std::string> names,
                      const std::string& stem, bool with_maps) {
  OutputFiles files{{"mtl", stem + ".mtl", ""}};
  ImageCopies copies(stem + ".textures", files);
  std::string text(!with_maps && std::ranges::any_of(materials, has_maps) ? mtl_lacks_maps : "");
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const MtlMaps translated =
        with_maps ? mtl_maps(materials[i]) : MtlMaps{without_maps(materials[i])};
    text += (i == 0 ? "" : "\n") + material_text(translated.material, names[i]);
    for (const auto& [statement, image] : translated.maps) {
      const std::string reference = copies.reference(image);
      if (!reference.empty()) text += fmt::format("{} {}\n", statement, reference);
    }
  }
  files.front().bytes = std::move(text);
  return files;
}

}  // namespace shatter
