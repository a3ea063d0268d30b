// meshoptimizer 0.18 decodes all of the EXT extension. The KHR one adds a second version of the
// attribute codec and a colour filter, which are decoded here from its specification.

#include "read/gltf/meshopt.h"

#include <meshoptimizer.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "read/byte_reader.h"
#include "read/gltf/gltf_json.h"

namespace shatter {
namespace {

constexpr std::size_t delta_group = 16;

/// Sixteen deltas of `bits` bits. One with every bit set stands for a whole byte that follows.
void read_delta_group(ByteReader& reader, unsigned bits, std::uint8_t* deltas) {
  const std::string_view packed = reader.take(delta_group * bits / 8);
  const unsigned full = (1U << bits) - 1;
  for (unsigned i = 0; i < delta_group; ++i) {
    const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
    const unsigned value =
        bits == 0 ? 0 : static_cast<std::uint8_t>(packed[i * bits / 8]) >> shift & full;
    const bool follows = bits > 0 && bits < 8 && value == full;
    deltas[i] = follows ? reader.read<std::uint8_t>() : static_cast<std::uint8_t>(value);
  }
}

unsigned two_bits(std::string_view bytes, std::size_t index) {
  return static_cast<std::uint8_t>(bytes[index / 4]) >> (index % 4 * 2) & 3;
}

/// One byte of each of `count` elements, `stride` apart.
void read_deltas(ByteReader& reader, unsigned control, std::size_t count, std::size_t stride,
                 char* out) {
  constexpr unsigned all_zero = 2;
  constexpr unsigned literal = 3;
  if (control == all_zero) return;
  std::array<std::uint8_t, 256> deltas{};
  if (control == literal) {
    std::memcpy(deltas.data(), reader.take(count).data(), count);
  } else {
    constexpr std::array<unsigned, 5> bit_counts = {0, 1, 2, 4, 8};
    const std::size_t groups = (count + delta_group - 1) / delta_group;
    const std::string_view header = reader.take((groups + 3) / 4);
    for (std::size_t g = 0; g < groups; ++g) {
      read_delta_group(reader, bit_counts[control + two_bits(header, g)], &deltas[g * delta_group]);
    }
  }
  for (std::size_t i = 0; i < count; ++i) out[i * stride] = static_cast<char>(deltas[i]);
}

/// Four bytes of an element, from their delta and those of the element before.
std::uint32_t after_delta(std::uint32_t before, std::uint32_t delta, std::uint8_t channel) {
  if ((channel & 15) == 2) return before ^ std::rotr(delta, channel >> 4);
  const unsigned bits = channel == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t result = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = delta >> shift & mask;
    const std::uint32_t step = (zigzag & 1) != 0 ? ~(zigzag >> 1) : zigzag >> 1;
    result |= (((before >> shift) + step) & mask) << shift;
  }
  return result;
}

/// `out` starts as zeros.
bool decode_attributes_1(std::string_view packed, std::size_t stride, std::string& out,
                         std::string_view path) {
  constexpr std::size_t least_tail = 24;
  const std::size_t tail = stride + stride / 4;
  if (packed.size() < 1 + std::max(tail, least_tail)) return false;
  ByteReader reader(packed.substr(1, packed.size() - 1 - std::max(tail, least_tail)), path);
  const std::size_t count = out.size() / stride;
  const std::size_t block = std::min<std::size_t>(8192 / stride / delta_group * delta_group, 256);
  for (std::size_t first = 0; first < count; first += block) {
    const std::string_view controls = reader.take(stride / 4);
    for (std::size_t byte = 0; byte < stride; ++byte) {
      read_deltas(reader, two_bits(controls, byte), std::min(block, count - first), stride,
                  &out[first * stride + byte]);
    }
  }
  const std::string_view baseline = packed.substr(packed.size() - tail);
  for (std::size_t byte = 0; byte < stride; byte += 4) {
    const auto channel = static_cast<std::uint8_t>(baseline[stride + byte / 4]);
    if (channel > 1 && (channel & 15) != 2) return false;
    std::uint32_t value = 0;
    std::memcpy(&value, &baseline[byte], 4);
    for (std::size_t at = byte; at < out.size(); at += stride) {
      std::uint32_t delta = 0;
      std::memcpy(&delta, &out[at], 4);
      value = after_delta(value, delta, channel);
      std::memcpy(&out[at], &value, 4);
    }
  }
  return reader.remaining() == 0;
}

/// From YCoCg to RGB. The highest bit of alpha says how many bits the others use.
template <typename Word>
void undo_color_filter(std::string& bytes) {
  constexpr double most = std::numeric_limits<Word>::max();
  for (std::size_t at = 0; at < bytes.size(); at += 4 * sizeof(Word)) {
    std::array<Word, 4> words{};
    std::memcpy(words.data(), &bytes[at], sizeof words);
    const int full = static_cast<int>(std::bit_ceil(std::max(words[3] + 1U, 2U))) - 1;
    const auto with_sign = [](int word) { return word > most / 2 ? word - most - 1 : word; };
    const double co = with_sign(words[1]);
    const double cg = with_sign(words[2]);
    const std::array<double, 4> rgba = {
        words[0] + co - cg, words[0] + cg, words[0] - co - cg,
        static_cast<double>((words[3] << 1 & full) | (words[3] & 1))};
    for (std::size_t k = 0; k < 4; ++k) {
      words[k] = static_cast<Word>(std::lround(std::clamp(rgba[k] * most / full, 0.0, most)));
    }
    std::memcpy(&bytes[at], words.data(), sizeof words);
  }
}

bool undo_filter(std::string_view filter, std::size_t stride, std::string& bytes) {
  const std::size_t count = bytes.size() / stride;
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter == "COLOR" && stride == 4) {
    undo_color_filter<std::uint8_t>(bytes);
  } else if (filter == "COLOR" && stride == 8) {
    undo_color_filter<std::uint16_t>(bytes);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

}  // namespace

std::string decode_meshopt(std::string_view packed, const Value& extension, const FileLine& where) {
  constexpr std::size_t best_ratio = 1024;  // One control byte for 256 elements of four bytes.
  const std::size_t count = size_in(extension, "count");
  const std::size_t stride = size_in(extension, "byteStride");
  const std::string_view mode = text_in(extension, "mode");
  const auto* data = reinterpret_cast<const unsigned char*>(packed.data());
  std::string bytes;
  const auto decode = [&] {
    if (stride == 0 || stride > 256 || count * stride > best_ratio * packed.size()) return false;
    bytes.resize(count * stride);
    if (mode == "ATTRIBUTES") {
      if (stride % 4 != 0) return false;
      const bool decoded =
          packed.starts_with('\xa1')
              ? decode_attributes_1(packed, stride, bytes, where.path)
              : meshopt_decodeVertexBuffer(bytes.data(), count, stride, data, packed.size()) == 0;
      return decoded && undo_filter(text_in(extension, "filter"), stride, bytes);
    }
    if (stride != 2 && stride != 4) return false;
    if (mode == "INDICES") {
      return meshopt_decodeIndexSequence(bytes.data(), count, stride, data, packed.size()) == 0;
    }
    return mode == "TRIANGLES" && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(bytes.data(), count, stride, data, packed.size()) == 0;
  };
  if (!decode()) where.fail("its meshopt compression is damaged; export or copy it again");
  return bytes;
}

}  // namespace shatter
