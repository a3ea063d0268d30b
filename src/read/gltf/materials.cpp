#include "read/gltf/materials.h"

#include <algorithm>

#include "base/left_out.h"
#include "image/formats.h"

namespace shatter {
namespace {

/// Whether JSON names a part of its file, which would mean something else in another.
bool points_into_file(const Value& json) {
  if (json.is(Value::Kind::list)) return std::ranges::any_of(json.items(), points_into_file);
  if (!json.is(Value::Kind::table)) return false;
  return std::ranges::any_of(json.members(), [](const Value::Member& member) {
    const auto& [key, value] = member;
    if (key == "extras") return false;
    return key == "bufferView" || key == "accessor" || key == "uri" || points_into_file(value);
  });
}

/// The UV set of a reference to a texture. A transform's own overrides it.
std::size_t uv_set_of(const Value& reference) {
  return size_in(extension_in(reference, "KHR_texture_transform"), "texCoord",
                 size_in(reference, "texCoord", 0));
}

void set_uv_set(Value& reference, std::size_t set) {
  if (extension_in(reference, "KHR_texture_transform").find("texCoord") != nullptr) {
    reference["extensions"]["KHR_texture_transform"].erase("texCoord");
  }
  reference.erase("texCoord");
  if (set > 0) reference["texCoord"] = set;
}

/// The place of `item` in `list`, to which it is added if it is new.
std::size_t place_in(std::vector<std::size_t>& list, std::size_t item) {
  const auto place = static_cast<std::size_t>(std::ranges::find(list, item) - list.begin());
  if (place == list.size()) list.push_back(item);
  return place;
}

}  // namespace

GltfImage GltfMaterialReader::image(std::size_t index) {
  const auto [entry, is_new] = images_.try_emplace(index);
  GltfImage& image = entry->second;
  if (!is_new) return image;

  const Value& json = item_of(file_.json(), "images", index);
  const std::string_view uri = text_in(json, "uri");
  if (!uri.empty() && !uri.starts_with("data:")) {
    const MeshSource& source = file_.source();
    TextureImage found = find_texture(source, source.path, percent_decoded(uri), warnings_);
    return image = {"", std::move(found.name), std::move(found.bytes)};
  }
  image.bytes = json.find("bufferView") != nullptr
                    ? std::string(file_.view(size_in(json, "bufferView")))
                    : data_in_uri(uri).value_or("");
  // It has a label such as "wall" or "wall.001", not a file name.
  image.name = base_name(text_in(json, "name"));
  if (image.name.empty()) image.name = fmt::format("image{}", index);
  if (const std::string type = extension_of(image.name); type.empty() || is_digit(type[0])) {
    image.name += fmt::format(".{}", image_format(image.bytes).extension);
  }
  if (image.bytes.empty()) {
    note_left_out(warnings_, file_.source().path,
                  fmt::format("the image {}, which has no data", excerpt(image.name)));
  }
  return image;
}

GltfTexture GltfMaterialReader::texture(const Value& json) {
  GltfTexture texture{.sampler = item_of(file_.json(), "samplers", size_in(json, "sampler"))};
  if (json.find("source") != nullptr) texture.images.push_back(image(size_in(json, "source")));
  for (const char* key : {"name", "extras"}) {
    if (const Value* value = json.find(key)) texture.json[key] = *value;
  }
  for (const auto& [name, extension] : members_in(json, "extensions")) {
    Value kept = extension;
    if (extension.find("source") != nullptr) {
      texture.images.emplace_back(image(size_in(extension, "source"))).extension = name;
      kept.erase("source");
      if (kept.members().empty()) continue;
    }
    texture.json["extensions"][name] = std::move(kept);
  }
  return texture;
}

void GltfMaterialReader::keep_shared_data(GltfMaterial& material) {
  std::vector<std::string> unusable;
  for (const auto& [name, extension] : members_in(material.json, "extensions")) {
    const Value& shared = extension_in(file_.json(), name);
    // MSFT_lod counts in the file's list of materials.
    if (name == "MSFT_lod" || points_into_file(extension) || points_into_file(shared)) {
      unusable.push_back(name);
    } else if (!shared.is_null()) {
      material.shared[name] = shared;
    }
  }
  if (unusable.empty()) return;
  note_left_out(warnings_, file_.source().path, named_few("material extension", unusable));
  for (const std::string& name : unusable) material.json["extensions"].erase(name);
  if (members_in(material.json, "extensions").empty()) material.json.erase("extensions");
}

ReadMaterial GltfMaterialReader::read(int index) {
  ReadMaterial result;
  result.material.flat_shaded = true;
  if (index < 0) {
    // A GLB keeps glTF's white metal. Elsewhere, where nothing would mirror in it, it is our grey.
    result.material.gltf = std::make_shared<const GltfMaterial>();
    return result;
  }
  GltfMaterial gltf{.json = item_of(file_.json(), "materials", index)};
  if (!gltf.json.is(Value::Kind::table)) file_.where().fail("it refers to a missing material");
  keep_shared_data(gltf);

  for (const Value* color_map :
       {member_of(gltf.json, "pbrMetallicRoughness").find("baseColorTexture"),
        extension_in(gltf.json, "KHR_materials_pbrSpecularGlossiness").find("diffuseTexture")}) {
    if (color_map != nullptr) place_in(result.uv_sets, uv_set_of(*color_map));
  }
  std::vector<std::size_t> textures;
  visit_texture_references(gltf.json, [&](std::string_view key, Value& reference) {
    const std::size_t number = size_in(reference, "index");
    const std::size_t place = place_in(textures, number);
    if (place == gltf.textures.size()) {
      gltf.textures.push_back(texture(item_of(file_.json(), "textures", number)));
    }
    const std::size_t set = place_in(result.uv_sets, uv_set_of(reference));
    if (gltf.textures[place].images.empty() || set >= max_uv_sets) {
      note_left_out(warnings_, file_.source().path,
                    fmt::format("a {} that has no image or no UVs", excerpt(key)));
      return false;
    }
    reference["index"] = place;
    set_uv_set(reference, set);
    return true;
  });
  if (result.uv_sets.size() > max_uv_sets) result.uv_sets.resize(max_uv_sets);

  for (const Value& name : items_in(file_.json(), "extensionsRequired")) {
    if (name.is(Value::Kind::text)) gltf.required.push_back(name.text());
  }
  add_metallic_fallback(gltf);
  summarize(gltf, result.material);
  result.material.name = text_in(gltf.json, "name");
  if (result.material.name.empty()) result.material.name = fmt::format("material{}", index);
  result.material.gltf = std::make_shared<const GltfMaterial>(std::move(gltf));
  return result;
}

}  // namespace shatter
