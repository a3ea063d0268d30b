#include "emit/gltf/gltf_document.h"

#include <algorithm>
#include <bit>
#include <sstream>

#include "base/fail.h"
#include "base/paths.h"
#include "base/text.h"
#include "image/decode.h"
#include "image/image.h"

namespace shatter {
namespace {

static_assert(std::endian::native == std::endian::little, "buffers are copied as they are");

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

void pad_to_word(std::string& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4); }

double unit_range(float value) { return value > 0 ? std::min(double{value}, 1.0) : 0; }

/// A PNG with only the chunks that hold pixels, since glTF forbids acting on gamma and colour
/// profiles. Empty if the file is cut short.
std::string bare_png(std::string_view png) {
  std::string bare(png_signature);
  png.remove_prefix(png_signature.size());
  while (png.size() >= 12) {
    std::size_t length = 0;
    for (const char byte : png.substr(0, 4)) length = length << 8 | static_cast<std::uint8_t>(byte);
    if (length + 12 > png.size()) break;
    const std::string_view type = png.substr(4, 4);
    if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT" || type == "IEND") {
      bare += png.substr(0, length + 12);
    }
    if (type == "IEND") return bare;
    png.remove_prefix(length + 12);
  }
  return {};
}

/// The image as a PNG or a JPEG, which are all that glTF allows. Empty if it cannot be read.
std::string portable_image(const std::string& bytes) {
  if (bytes.starts_with(png_signature)) return bare_png(bytes);
  if (bytes.starts_with("\xff\xd8\xff")) return bytes;
  std::optional<Image> decoded = decode_image(bytes);
  return decoded ? to_png(*decoded) : "";
}

}  // namespace

GltfDocument::GltfDocument(const GltfSource& source, Warnings& warnings)
    : source_(source), warnings_(warnings) {
  model_.asset.generator = "shatter";
  model_.scenes.emplace_back().name = decode_text(std::string(source.name));
  model_.defaultScene = 0;
}

int GltfDocument::add_view(std::string bytes) {
  view_bytes_.push_back(std::move(bytes));
  return add_to(model_.bufferViews, {});
}

int GltfDocument::add_bytes(std::string_view bytes, std::size_t stride, GltfUse use, int type,
                            int component) {
  const auto [entry, is_new] = shared_views_.try_emplace({use, stride});
  if (is_new) {
    entry->second = add_view({});
    tinygltf::BufferView& view = model_.bufferViews.back();
    if (use == GltfUse::indices) view.target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
    if (use == GltfUse::vertices) {
      view.target = TINYGLTF_TARGET_ARRAY_BUFFER;
      view.byteStride = stride;
    }
  }
  std::string& shared = view_bytes_[entry->second];
  tinygltf::Accessor accessor;
  accessor.bufferView = entry->second;
  accessor.byteOffset = shared.size();
  accessor.count = bytes.size() / stride;
  accessor.type = type;
  accessor.componentType = component;
  shared += bytes;
  return add_to(model_.accessors, std::move(accessor));
}

int GltfDocument::add_node(tinygltf::Node node, bool in_scene) {
  node.name = decode_text(std::move(node.name));
  const int index = add_to(model_.nodes, std::move(node));
  if (in_scene) model_.scenes[0].nodes.push_back(index);
  return index;
}

int GltfDocument::texture(const TextureImage& image) {
  if (image.bytes.empty()) return -1;
  const auto [entry, is_new] = textures_.try_emplace(image.bytes, -1);
  if (!is_new) return entry->second;

  std::string bytes = portable_image(image.bytes);
  if (bytes.empty()) {
    std::string warning = fmt::format(
        "the GLB leaves out the texture {}, which is damaged or of an unknown format; save it as "
        "PNG or JPEG",
        excerpt(base_name(image.name)));
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(std::move(warning));
    return -1;
  }
  tinygltf::Image stored;
  stored.mimeType = bytes.starts_with(png_signature) ? "image/png" : "image/jpeg";
  stored.bufferView = add_view(std::move(bytes));
  tinygltf::Texture texture;
  texture.source = add_to(model_.images, std::move(stored));
  return entry->second = add_to(model_.textures, std::move(texture));
}

int GltfDocument::material(Index source_material) {
  const auto [entry, is_new] = materials_.try_emplace(source_material);
  if (!is_new) return entry->second;

  const Material& from = source_.meshes.materials[source_material];
  tinygltf::Material to;
  to.name = decode_text(from.name);
  to.doubleSided = source_.meshes.double_sided;
  if (from.color.a < 1) to.alphaMode = "BLEND";
  to.emissiveFactor = {unit_range(from.emission.x), unit_range(from.emission.y),
                       unit_range(from.emission.z)};
  to.emissiveTexture.index = texture(from.emission_map);
  to.normalTexture.index = texture(from.normal_map);
  to.occlusionTexture.index = texture(from.occlusion_map);

  tinygltf::PbrMetallicRoughness& pbr = to.pbrMetallicRoughness;
  pbr.baseColorFactor = {unit_range(from.color.r), unit_range(from.color.g),
                         unit_range(from.color.b), unit_range(from.color.a)};
  pbr.baseColorTexture.index = texture(from.color_map);
  pbr.metallicFactor = unit_range(from.metallic);
  pbr.roughnessFactor = unit_range(from.roughness);
  pbr.metallicRoughnessTexture.index = texture(from.metallic_roughness_map);
  return entry->second = add_to(model_.materials, std::move(to));
}

std::string GltfDocument::to_glb() {
  constexpr std::size_t largest_buffer = 2'000'000'000;  // Offsets are written as 32-bit integers.
  std::vector<unsigned char>& buffer = model_.buffers.emplace_back().data;
  for (std::size_t i = 0; i < view_bytes_.size(); ++i) {
    std::string bytes = std::move(view_bytes_[i]);
    model_.bufferViews[i].buffer = 0;
    model_.bufferViews[i].byteOffset = buffer.size();
    model_.bufferViews[i].byteLength = bytes.size();
    pad_to_word(bytes);
    if (buffer.size() + bytes.size() > largest_buffer) {
      fail(ErrorKind::request, "the GLB would pass 2 GB; use fewer shards, frames or triangles");
    }
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
  }

  std::ostringstream stream;
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);  // The images are in the buffer already.
  if (!writer.WriteGltfSceneToStream(&model_, stream, /*prettyPrint=*/false,
                                     /*writeBinary=*/true)) {
    fail(ErrorKind::output, "the GLB could not be put together");
  }
  model_ = {};
  return std::move(stream).str();
}

}  // namespace shatter
