#include "emit/gltf/gltf_document.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <sstream>

#include "base/fail.h"
#include "base/json.h"
#include "base/text.h"

namespace shatter {
namespace {

static_assert(std::endian::native == std::endian::little, "buffers are copied as they are");

void pad_to_word(std::string& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4); }

/// Puts the members of a table at the front of a GLB's JSON.
void insert_members(std::string& glb, const Value& table) {
  if (table.members().empty()) return;
  std::string members;
  const std::string indented = to_json(table);
  for (std::string_view rest = indented; !rest.empty();) members += trimmed(take_until(rest, '\n'));
  members.front() = ' ';
  members.back() = ',';
  members.resize((members.size() + 3) / 4 * 4, ' ');

  constexpr std::size_t file_length = 8, json_length = 12, json_start = 20;
  glb.insert(json_start + 1, members);
  for (const std::size_t at : {file_length, json_length}) {
    std::uint32_t length = 0;
    std::memcpy(&length, &glb[at], sizeof length);
    length += static_cast<std::uint32_t>(members.size());
    std::memcpy(&glb[at], &length, sizeof length);
  }
}

void add_names(std::vector<std::string>& list, const std::set<std::string>& names) {
  for (const std::string& name : names) {
    if (std::ranges::count(list, name) == 0) list.push_back(name);
  }
}

}  // namespace

GltfDocument::GltfDocument(const GltfSource& source, Warnings& warnings)
    : source_(source),
      material_list_([this](std::string bytes) { return add_view(std::move(bytes)); }, warnings) {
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

int GltfDocument::material(Index source_material, const std::vector<int>& uv_slots) {
  const auto [entry, is_new] = materials_.try_emplace(source_material);
  if (!is_new) return entry->second;
  return entry->second = material_list_.add(source_.meshes.materials[source_material],
                                            source_.meshes.double_sided, uv_slots);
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

  add_names(model_.extensionsUsed, material_list_.extensions_used());
  add_names(model_.extensionsRequired, material_list_.extensions_required());

  if (buffer.empty()) model_.buffers.clear();  // glTF allows no empty one.

  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);  // Or it would stop short, silently, when memory runs out.
  tinygltf::TinyGLTF writer;
  if (!writer.WriteGltfSceneToStream(&model_, stream, /*prettyPrint=*/false,
                                     /*writeBinary=*/true)) {
    fail(ErrorKind::output, "the GLB could not be put together");
  }
  model_ = {};
  std::string glb = std::move(stream).str();
  insert_members(glb, material_list_.json());
  return glb;
}

}  // namespace shatter
