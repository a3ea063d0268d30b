#include "read/fbx/records.h"

#include <libdeflate.h>

#include <cmath>
#include <memory>

#include "base/cancellation.h"
#include "base/numbers.h"
#include "read/byte_reader.h"

namespace shatter {
namespace {

constexpr int max_fbx_depth = 64;
constexpr char text_array = 'a';  ///< The type of an array in the text form.

[[noreturn]] void refuse_damaged_fbx(const FileLine& where) {
  where.fail("is not a valid FBX file; export it again");
}

void refuse_old_fbx(std::int64_t version, const FileLine& where) {
  constexpr int oldest = 7100;
  if (version >= oldest || version <= 0) return;
  where.fail("is FBX {}.{}, which is too old to read; export it as FBX 2011 (7.1) or later",
             version / 1000, version / 100 % 10);
}

template <typename Number>
FbxValue read_fbx_number(ByteReader& reader, char type) {
  const auto number = reader.read<Number>();
  if constexpr (std::is_integral_v<Number>) return {type, number, static_cast<double>(number)};
  return {type, 0, std::isfinite(static_cast<double>(number)) ? static_cast<double>(number) : 0};
}

FbxValue read_fbx_value(ByteReader& reader, char type) {
  if (type == 'C' || type == 'B') return read_fbx_number<std::uint8_t>(reader, type);
  if (type == 'Y') return read_fbx_number<std::int16_t>(reader, type);
  if (type == 'I') return read_fbx_number<std::int32_t>(reader, type);
  if (type == 'L') return read_fbx_number<std::int64_t>(reader, type);
  if (type == 'F') return read_fbx_number<float>(reader, type);
  if (type == 'D') return read_fbx_number<double>(reader, type);
  FbxValue value{type};
  if (type != 'S' && type != 'R') {
    if (std::string_view("bcilfd").find(type) == std::string_view::npos) {
      refuse_damaged_fbx(reader.where());
    }
    value.integer = reader.read<std::uint32_t>();
    value.is_deflated = reader.read<std::uint32_t>() != 0;
  }
  value.bytes = reader.take(reader.read<std::uint32_t>());
  return value;
}

/// Reads records up to the empty one that ends a list, or to the offset `end`.
void read_binary_records(ByteReader& reader, std::size_t size, std::size_t end, bool is_wide,
                         int depth, FbxRecord& parent) {
  const auto offset = [&] { return size - reader.remaining(); };
  const auto word = [&]() -> std::uint64_t {
    return is_wide ? reader.read<std::uint64_t>() : reader.read<std::uint32_t>();
  };
  while (offset() < end) {
    throw_if_cancelled();
    const std::uint64_t record_end = word();
    if (record_end == 0) return;
    const std::uint64_t value_count = word();
    word();  // The length of the values.
    FbxRecord& record = parent.children.emplace_back();
    record.name = reader.take(reader.read<std::uint8_t>());
    for (std::uint64_t i = 0; i < value_count; ++i) {
      record.values.push_back(read_fbx_value(reader, reader.read<char>()));
    }
    if (record_end > end || depth > max_fbx_depth) refuse_damaged_fbx(reader.where());
    read_binary_records(reader, size, static_cast<std::size_t>(record_end), is_wide, depth + 1,
                        record);
    if (offset() > record_end) refuse_damaged_fbx(reader.where());
    reader.take(static_cast<std::size_t>(record_end) - offset());
  }
}

void read_text_records(std::string_view& text, int depth, FbxRecord& parent,
                       const FileLine& where) {
  if (depth > max_fbx_depth) refuse_damaged_fbx(where);
  const auto latest = [&]() -> FbxRecord& {
    if (parent.children.empty()) refuse_damaged_fbx(where);
    return parent.children.back();
  };
  while (!text.empty()) {
    const char first = text.front();
    if (std::string_view(";\"*{},").find(first) != text.npos || is_space(first)) {
      text.remove_prefix(1);
      if (first == '}') return;
      if (first == ';') take_until(text, '\n');
      if (first == '"') latest().values.push_back({.type = 'S', .bytes = take_until(text, '"')});
      if (first == '{') read_text_records(text, depth + 1, latest(), where);
      if (first != '*') continue;
      take_until(text, ':');
      latest().values.push_back({.type = text_array, .bytes = take_until(text, '}')});
      continue;
    }
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n\r,:;{}\"", 1));
    text.remove_prefix(word.size());
    if (text.starts_with(':')) {
      throw_if_cancelled();
      text.remove_prefix(1);
      parent.children.push_back({word});
    } else {
      latest().values.push_back(
          {'D', parse_integer(word).value_or(0), parse_number(word).value_or(0), word});
    }
  }
}

std::string inflated(const FbxValue& array, std::uint64_t claimed, const FileLine& where) {
  constexpr std::uint64_t best_ratio = 1032;  // That deflate can reach.
  const auto size = static_cast<std::size_t>(claimed);
  if (size != claimed || size > best_ratio * array.bytes.size()) refuse_damaged_fbx(where);
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  std::string bytes(size, '\0');
  if (libdeflate_zlib_decompress(inflater.get(), array.bytes.data(), array.bytes.size(),
                                 bytes.data(), size, nullptr) != LIBDEFLATE_SUCCESS) {
    refuse_damaged_fbx(where);
  }
  return bytes;
}

}  // namespace

const FbxRecord& FbxRecord::child(std::string_view wanted) const {
  static const FbxRecord nothing;
  const auto found = std::ranges::find(children, wanted, &FbxRecord::name);
  return found == children.end() ? nothing : *found;
}

FbxRecord parse_fbx_records(std::string_view bytes, std::string_view path) {
  const FileLine where{path};
  FbxRecord root;
  if (bytes.starts_with("Kaydara")) {
    constexpr std::size_t signature_size = 23;
    constexpr std::uint32_t first_with_wide_offsets = 7500;
    ByteReader reader(bytes, path);
    reader.take(signature_size);
    const auto version = reader.read<std::uint32_t>();
    refuse_old_fbx(version, where);
    read_binary_records(reader, bytes.size(), bytes.size(), version >= first_with_wide_offsets, 0,
                        root);
  } else {
    read_text_records(bytes, 0, root, where);
    refuse_old_fbx(root.child("FBXHeaderExtension").child("FBXVersion").integer(), where);
  }
  return root;
}

std::vector<double> fbx_array(const FbxRecord& record, const FileLine& where) {
  std::vector<double> numbers;
  if (record.values.empty() || record.values[0].type < 'a') return numbers;
  const FbxValue& array = record.values[0];
  if (array.type == text_array) {
    for (std::string_view rest = trimmed(array.bytes); !rest.empty();) {
      numbers.push_back(parse_number(trimmed(take_until(rest, ','))).value_or(NAN));
    }
    return numbers;
  }
  const auto type = static_cast<char>(array.type - 'a' + 'A');
  const std::size_t width = type == 'L' || type == 'D' ? 8 : type == 'I' || type == 'F' ? 4 : 1;
  const std::string plain =
      array.is_deflated ? inflated(array, static_cast<std::uint64_t>(array.integer) * width, where)
                        : "";
  ByteReader reader(array.is_deflated ? std::string_view(plain) : array.bytes, where.path);
  for (std::int64_t i = 0; i < array.integer; ++i) {
    if (type == 'F' || type == 'D') {
      numbers.push_back(type == 'F' ? reader.read<float>() : reader.read<double>());
    } else {
      numbers.push_back(read_fbx_value(reader, type).number);
    }
  }
  return numbers;
}

}  // namespace shatter
