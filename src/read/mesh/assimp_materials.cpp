#include "read/mesh/assimp_materials.h"

#include <assimp/scene.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "base/text.h"
#include "read/gltf/gltf_file.h"

namespace shatter {
namespace {

/// The bytes of one property; empty if the material lacks it.
std::string_view property_bytes(const aiMaterial& material, std::string_view key,
                                aiPropertyTypeInfo type, unsigned texture = aiTextureType_NONE) {
  for (const aiMaterialProperty* property :
       std::span(material.mProperties, material.mNumProperties)) {
    if (property->mKey.C_Str() == key && property->mSemantic == texture && property->mIndex == 0 &&
        property->mType == type) {
      return {property->mData, property->mDataLength};
    }
  }
  return {};
}

std::string property_text(const aiMaterial& material, std::string_view key,
                          unsigned texture = aiTextureType_NONE) {
  // The length comes first, and a zero last.
  const std::string_view bytes = property_bytes(material, key, aiPTI_String, texture);
  return bytes.size() <= 5 ? "" : decode_text(std::string(bytes.substr(4, bytes.size() - 5)));
}

/// Overwrites as many of `values` as the property has, each kept between 0 and 1.
void read_fractions(const aiMaterial& material, std::string_view key,
                    std::initializer_list<float*> values) {
  std::string_view bytes = property_bytes(material, key, aiPTI_Float);
  for (float* value : values) {
    if (bytes.size() < sizeof(float)) return;
    std::memcpy(value, bytes.data(), sizeof(float));
    *value = *value > 0 ? std::min(*value, 1.0F) : 0;
    bytes.remove_prefix(sizeof(float));
  }
}

/// An image inside the file, which a material names as "*3" or by its original file name.
std::optional<TextureImage> embedded_image(const aiScene& scene, const std::string& name) {
  for (unsigned i = 0; i < scene.mNumTextures; ++i) {
    const aiTexture& texture = *scene.mTextures[i];
    std::string own_name = base_name(decode_text(texture.mFilename.C_Str()));
    if (name != fmt::format("*{}", i) && base_name(name) != own_name) continue;
    if (texture.mHeight != 0 || texture.pcData == nullptr) continue;
    std::string bytes(reinterpret_cast<const char*>(texture.pcData), texture.mWidth);
    if (own_name.empty()) own_name = fmt::format("image{}", i);
    // A glTF image has a label such as "wall" or "wall.001", not a file name.
    if (const std::string type = extension_of(own_name); type.empty() || is_digit(type[0])) {
      own_name += bytes.starts_with("\xff\xd8") ? ".jpg" : ".png";
    }
    return TextureImage{std::move(own_name), std::move(bytes)};
  }
  return std::nullopt;
}

}  // namespace

Material material_from_assimp(const aiScene& scene, Index index, const MeshSource& source,
                              Warnings& warnings) {
  const aiMaterial& given = *scene.mMaterials[index];
  const auto image = [&](aiTextureType type) -> TextureImage {
    const std::string name = property_text(given, "$tex.file", type);
    if (name.empty()) return {};
    if (auto embedded = embedded_image(scene, name)) return std::move(*embedded);
    return find_texture(source, source.path, percent_decoded(name), warnings);
  };

  Material material{.name = assimp_material_name(scene, index)};
  Color& color = material.color;
  Vec3f& emission = material.emission;
  read_fractions(given, "$clr.diffuse", {&color.r, &color.g, &color.b});
  read_fractions(given, "$mat.opacity", {&color.a});
  read_fractions(given, "$clr.emissive", {&emission.x, &emission.y, &emission.z});
  material.color_map = image(aiTextureType_DIFFUSE);
  material.emission_map = image(aiTextureType_EMISSIVE);
  if (!material.color_map.name.empty()) color = {1, 1, 1, color.a};
  return material;
}

std::string assimp_material_name(const aiScene& scene, Index index) {
  return property_text(*scene.mMaterials[index], "?mat.name");
}

}  // namespace shatter
