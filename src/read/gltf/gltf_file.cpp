#include "read/gltf/gltf_file.h"

#include <charconv>
#include <climits>

#include "base/base64.h"
#include "base/cancellation.h"
#include "base/json.h"
#include "read/byte_reader.h"
#include "read/gltf/extensions.h"
#include "read/gltf/meshopt.h"

namespace shatter {
namespace {

struct GlbChunks {
  std::string_view json, binary;
};

GlbChunks chunks_of(std::string_view bytes, std::string_view path) {
  if (!bytes.starts_with("glTF")) return {bytes, {}};
  ByteReader reader(bytes.substr(4), path);
  const auto version = reader.read<std::uint32_t>();
  if (version == 1) {
    reader.where().fail(
        "is in the binary form of glTF 1.0, which is too old to read; export it as glTF 2.0");
  }
  if (version != 2) {
    reader.where().fail("is a GLB of version {}, and only version 2 can be read", version);
  }
  reader.take(4);  // The length, which the chunks repeat.
  GlbChunks chunks;
  while (chunks.binary.empty() && (chunks.json.empty() || reader.remaining() >= 8)) {
    const auto length = reader.read<std::uint32_t>();
    const std::string_view kind = reader.take(4);
    if (chunks.json.empty() && kind != "JSON") reader.where().fail("is not a valid glTF file");
    if (kind == "JSON" && chunks.json.empty()) {
      chunks.json = reader.take(length);
    } else if (kind == std::string_view("BIN\0", 4)) {
      chunks.binary = reader.take(length);
    } else {
      reader.take(std::min<std::size_t>(length, reader.remaining()));
    }
  }
  while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);
  return chunks;
}

void check_version(const Value& json, const FileLine& where) {
  const Value& asset = member_of(json, "asset");
  if (asset.is_null()) where.fail("is not a valid glTF file");
  const std::string_view version = text_in(asset, "version");
  if (version.starts_with('0')) {
    where.fail("is glTF {}, which is too old to read; export it as glTF 2.0", excerpt(version));
  }
  if (!version.empty() && !version.starts_with('2')) {
    where.fail("is glTF {}, which cannot be read; export it as glTF 2.0", excerpt(version));
  }
}

/// What there is of it. Whoever reads past that refuses the file.
std::string_view range_in(std::string_view buffer, const Value& range) {
  return buffer.substr(std::min(size_in(range, "byteOffset", 0), buffer.size()),
                       size_in(range, "byteLength"));
}

/// What tinygltf is given: no buffers, images or materials, which are read from the JSON itself.
Value structure_of(const Value& json) {
  Value structure = Value::table();
  for (const char* key : {"accessors", "meshes", "nodes", "scenes", "skins", "animations"}) {
    if (const Value* list = json.find(key)) structure[key] = *list;
  }
  // It refuses indices that have no view, as Draco's have none, so they borrow one.
  const std::size_t views = items_in(json, "bufferViews").size();
  structure["bufferViews"] =
      Value::List(views + 1, Value::table({{"buffer", 0}, {"byteLength", 1}}));
  if (!items_in(json, "accessors").empty()) {
    for (Value& accessor : structure["accessors"].items()) {
      if (accessor.is(Value::Kind::table) && accessor.find("bufferView") == nullptr) {
        accessor["bufferView"] = views;
      }
    }
  }
  return structure;
}

}  // namespace

GltfFile::GltfFile(const MeshSource& source) : source_(source) {
  const GlbChunks chunks = chunks_of(source.bytes, source.path);
  // Names in a GLB are not always UTF-8, as they should be.
  json_ = source.bytes.starts_with("glTF")
              ? parse_json(decode_text(std::string(chunks.json)), source.path)
              : parse_json(chunks.json, source.path);
  check_version(json_, where());
  refuse_unknown_extensions(json_, where());
  load_views(chunks.binary);
  load_model();
}

void GltfFile::load_views(std::string_view binary_chunk) {
  // Each is loaded on first use, since meshopt's fallback buffer need not exist.
  const std::span<const Value> listed = items_in(json_, "buffers");
  std::vector<std::optional<std::string_view>> buffers(listed.size());
  const auto load = [&](std::size_t index) -> std::string_view {
    const std::string_view uri = text_in(listed[index], "uri");
    if (uri.empty()) return binary_chunk;
    if (uri.starts_with("data:")) {
      std::optional<std::string> bytes = data_in_uri(uri);
      if (!bytes) where().fail("the data of buffer {} is not valid base64", index);
      return storage_.emplace_back(std::move(*bytes));
    }
    auto file = source_.find(source_.path, percent_decoded(uri));
    if (!file) {
      where().fail("it needs the file {}, which is missing or unusable",
                   excerpt(percent_decoded(uri)));
    }
    return storage_.emplace_back(std::move(file->bytes));
  };
  const auto bytes_of = [&](const Value& range) {
    const std::size_t index = size_in(range, "buffer");
    if (!item(buffers, index, "buffer")) data_size_ += buffers[index].emplace(load(index)).size();
    return range_in(buffers[index].value_or(""), range);
  };

  for (const Value& view : items_in(json_, "bufferViews")) {
    throw_if_cancelled();
    const Value& khronos = extension_in(view, "KHR_meshopt_compression");
    const Value& packed =
        khronos.is_null() ? extension_in(view, "EXT_meshopt_compression") : khronos;
    if (packed.is_null()) {
      views_.push_back(bytes_of(view));
      continue;
    }
    views_.push_back(storage_.emplace_back(decode_meshopt(bytes_of(packed), packed, where())));
    data_size_ += views_.back().size();
  }
}

void GltfFile::load_model() {
  const std::string text = to_json(structure_of(json_));
  if (text.size() > INT_MAX) where().fail("its scene is too large to read");
  std::string fault;
  std::string notes;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &fault, &notes, text.data(),
                                                static_cast<unsigned>(text.size()), "",
                                                tinygltf::NO_REQUIRE)) {
    where().fail("cannot be read as glTF: {}", trimmed(decode_text(fault.substr(0, 300))));
  }
  model_.bufferViews.pop_back();
  for (std::size_t i = 0; i < model_.bufferViews.size(); ++i) {
    model_.bufferViews[i].byteStride = size_in(item_of(json_, "bufferViews", i), "byteStride", 0);
  }
  for (std::size_t i = 0; i < model_.accessors.size(); ++i) {
    if (item_of(json_, "accessors", i).find("bufferView") == nullptr) {
      model_.accessors[i].bufferView = -1;
    } else {
      (void)view(model_.accessors[i].bufferView);
    }
  }
  // tinygltf passes over a primitive that it cannot parse.
  for (std::size_t i = 0; i < model_.meshes.size(); ++i) {
    if (model_.meshes[i].primitives.size() !=
        items_in(item_of(json_, "meshes", i), "primitives").size()) {
      where().fail("mesh {} has a primitive whose attributes are not valid", i);
    }
  }
}

bool is_gltf_1(std::string_view text) {
  constexpr std::string_view key = "\"meshes\"";
  bool has_table = false;
  for (auto at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
    const std::string_view rest = trimmed(text.substr(at + key.size(), 256));
    has_table |= rest.starts_with(':') && trimmed(rest.substr(1)).starts_with('{');
  }
  return has_table && !members_in(parse_json(text, "the glTF file"), "meshes").empty();
}

std::optional<std::string> data_in_uri(std::string_view uri) {
  if (!uri.starts_with("data:")) return std::nullopt;
  const bool is_base64 = take_until(uri, ',').ends_with(";base64");
  if (!is_base64) return percent_decoded(uri);
  return uri.find('%') == uri.npos ? from_base64(uri) : from_base64(percent_decoded(uri));
}

std::string percent_decoded(std::string_view uri) {
  std::string plain;
  while (!uri.empty()) {
    unsigned code = 0;
    const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                         std::from_chars(&uri[1], uri.data() + 3, code, 16).ptr == uri.data() + 3;
    plain += escaped ? static_cast<char>(code) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return plain;
}

}  // namespace shatter
