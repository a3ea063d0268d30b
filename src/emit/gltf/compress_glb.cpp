// Each accessor gets a buffer view of its own, in a buffer that has no bytes. The extension says
// where in the real buffer its compressed form is.

#include "emit/gltf/compress_glb.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

namespace shatter {
namespace {

using GlbJson = nlohmann::json;

constexpr int uv_bits = 14;
constexpr int direction_bits = 8;
constexpr int byte_component = 5120;
constexpr int short_index_component = 5123;

/// The items of an accessor, and how the extension is to unpack them.
struct Stream {
  std::string bytes;
  std::size_t stride = 0;
  const char* mode = "ATTRIBUTES";
  const char* filter = "NONE";
};

template <typename Item>
std::vector<Item> items_in(std::string_view bytes) {
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::memcpy(items.data(), bytes.data(), bytes.size());
  return items;
}

template <typename Item>
std::string bytes_in(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

/// Rounds floats to multiples of a power of two: the same one for all, so that equal numbers stay
/// equal and seams stay shut. A number too large for 24 bits takes a coarser one.
void round_floats(Stream& stream, GlbJson& accessor, int exponent) {
  const auto pack = [&](float number) {
    if (!std::isfinite(number)) number = 0;
    const int own = number == 0 ? exponent : std::max(exponent, std::ilogb(number) - 21);
    return std::pair(std::lround(std::ldexp(number, -own)), own);
  };
  std::vector<std::uint32_t> words;
  for (const float number : items_in<float>(stream.bytes)) {
    const auto [mantissa, own] = pack(number);
    words.push_back((static_cast<std::uint32_t>(mantissa) & 0xffffff) |
                    static_cast<std::uint32_t>(own) << 24);
  }
  stream.bytes = bytes_in(words);
  stream.filter = "EXPONENTIAL";
  for (const char* key : {"min", "max"}) {
    if (!accessor.contains(key)) continue;
    for (GlbJson& bound : accessor[key]) {
      const auto [mantissa, own] = pack(bound.get<float>());
      bound = std::ldexp(static_cast<double>(mantissa), own);
    }
  }
}

/// UVs that span less than 1 get finer steps, since a texture transform may stretch them back, as
/// it does in a source that was quantized.
int uv_exponent(const Stream& stream) {
  const std::vector<float> numbers = items_in<float>(stream.bytes);
  float reach = 0;
  for (std::size_t i = 2; i < numbers.size(); ++i)
    reach = std::max(reach, std::abs(numbers[i] - numbers[i % 2]));
  return (reach > 0 ? std::clamp(std::ilogb(reach) + 1, -16, 0) : 0) - uv_bits;
}

void round_directions(Stream& stream, GlbJson& accessor) {
  const std::vector<float> numbers = items_in<float>(stream.bytes);
  const std::size_t width = stream.stride / sizeof(float);
  const std::size_t count = numbers.size() / width;
  std::vector<float> padded(4 * count);
  for (std::size_t i = 0; i < count; ++i) std::copy_n(&numbers[width * i], width, &padded[4 * i]);
  stream = {.bytes = std::string(4 * count, '\0'), .stride = 4, .filter = "OCTAHEDRAL"};
  meshopt_encodeFilterOct(stream.bytes.data(), count, 4, direction_bits, padded.data());
  accessor["componentType"] = byte_component;
  accessor["normalized"] = true;
}

std::string compressed(const Stream& stream, bool are_indices) {
  // The version is a global of the library's, and the extension allows only this one.
  [[maybe_unused]] static const bool is_set = (meshopt_encodeIndexVersion(1), true);
  const std::size_t count = stream.bytes.size() / stream.stride;
  std::vector<unsigned char> out;
  if (are_indices) {
    std::vector<unsigned> indices = items_in<unsigned>(stream.stride == 4 ? stream.bytes : "");
    if (stream.stride == 2)
      std::ranges::copy(items_in<std::uint16_t>(stream.bytes), std::back_inserter(indices));
    out.resize(meshopt_encodeIndexBufferBound(count, std::size_t{1} + std::ranges::max(indices)));
    out.resize(meshopt_encodeIndexBuffer(out.data(), out.size(), indices.data(), count));
  } else {
    out.resize(meshopt_encodeVertexBufferBound(count, stream.stride));
    out.resize(meshopt_encodeVertexBuffer(out.data(), out.size(), stream.bytes.data(), count,
                                          stream.stride));
  }
  return bytes_in(out);
}

/// Per accessor: the name of the attribute that it is, or "indices".
std::map<std::size_t, std::string> accessor_roles(const GlbJson& json) {
  std::map<std::size_t, std::string> roles;
  for (const GlbJson& mesh : json.value("meshes", GlbJson::array())) {
    for (const GlbJson& primitive : mesh.at("primitives")) {
      roles[primitive.at("indices")] = "indices";
      for (const auto& [name, accessor] : primitive.at("attributes").items())
        roles[accessor] = name;
    }
  }
  return roles;
}

std::size_t to_words(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

std::string glb_of(const GlbJson& json, std::string binary) {
  std::string text = json.dump();
  text.resize(to_words(text.size()), ' ');
  binary.resize(to_words(binary.size()));
  const auto word = [](std::size_t number) {
    return bytes_in(std::vector{static_cast<std::uint32_t>(number)});
  };
  return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" +
         text + word(binary.size()) + std::string("BIN\0", 4) + binary;
}

}  // namespace

std::string compress_glb(std::string_view glb, double position_step) {
  const std::size_t text_size = items_in<std::uint32_t>(glb.substr(12, 4))[0];
  GlbJson json = GlbJson::parse(glb.substr(20, text_size));
  const std::map<std::size_t, std::string> roles = accessor_roles(json);
  if (roles.empty()) return std::string(glb);

  const GlbJson old_views = std::exchange(json["bufferViews"], GlbJson::array());
  const auto bytes_of_view = [&](const GlbJson& view) {
    return glb.substr(28 + text_size + view.value("byteOffset", std::size_t{0}),
                      view.at("byteLength"));
  };
  std::string binary;
  const auto store = [&](std::string_view bytes) {
    binary.resize(to_words(binary.size()));
    GlbJson place{{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}};
    binary += bytes;
    return place;
  };
  const auto point_at_new_view = [&](GlbJson& user, GlbJson view) {
    user["bufferView"] = json["bufferViews"].size();
    json["bufferViews"].push_back(std::move(view));
  };

  std::size_t unpacked_size = 0;
  for (const auto& [index, role] : roles) {
    GlbJson& accessor = json["accessors"][index];
    const GlbJson& old_view = old_views.at(accessor.at("bufferView").get<std::size_t>());
    const std::size_t count = accessor.at("count");
    const bool are_indices = role == "indices";
    Stream stream{.stride = old_view.value("byteStride", std::size_t{4})};
    if (are_indices) stream.mode = "TRIANGLES";
    if (are_indices && accessor.at("componentType") == short_index_component) stream.stride = 2;
    stream.bytes = bytes_of_view(old_view).substr(accessor.value("byteOffset", std::size_t{0}),
                                                  count * stream.stride);
    accessor.erase("byteOffset");
    if (role == "POSITION")
      round_floats(stream, accessor, std::max(std::ilogb(position_step), -100));
    if (role.starts_with("TEXCOORD")) round_floats(stream, accessor, uv_exponent(stream));
    if (role == "NORMAL" || role == "TANGENT") round_directions(stream, accessor);

    GlbJson packing = store(compressed(stream, are_indices));
    packing.update({{"byteStride", stream.stride}, {"count", count}, {"mode", stream.mode}});
    if (!are_indices) packing["filter"] = stream.filter;
    GlbJson view{{"buffer", 1},
                 {"byteOffset", unpacked_size},
                 {"byteLength", stream.bytes.size()},
                 {"target", old_view.at("target")}};
    if (!are_indices) view["byteStride"] = stream.stride;
    view["extensions"]["EXT_meshopt_compression"] = std::move(packing);
    point_at_new_view(accessor, std::move(view));
    unpacked_size += to_words(stream.bytes.size());
  }
  for (std::size_t i = 0; json.contains("images") && i < json["images"].size(); ++i) {
    GlbJson& image = json["images"][i];
    point_at_new_view(
        image, store(bytes_of_view(old_views.at(image.at("bufferView").get<std::size_t>()))));
  }

  json["buffers"] = {{{"byteLength", to_words(binary.size())}}, {{"byteLength", unpacked_size}}};
  json["buffers"][1]["extensions"]["EXT_meshopt_compression"]["fallback"] = true;
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    json[list].push_back("KHR_mesh_quantization");
    json[list].push_back("EXT_meshopt_compression");
  }
  return glb_of(json, std::move(binary));
}

}  // namespace shatter
