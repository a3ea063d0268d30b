#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace shatter {

enum class PlyType { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

struct PlyProperty {
  std::string name;  ///< In lower case.
  PlyType type = PlyType::float32;
  bool is_list = false;
  PlyType count_type = PlyType::uint8;
};

struct PlyElement {
  std::string name;
  std::size_t count = 0;
  std::vector<PlyProperty> properties;
};

enum class PlyEncoding { text, little_endian, big_endian };

struct PlyHeader {
  PlyEncoding encoding = PlyEncoding::text;
  std::vector<PlyElement> elements;
  std::string texture;  ///< From "comment TextureFile".
  std::size_t line_count = 0;
};

/// The values of each property of one item: one, unless it is a list. They may be NaN.
using PlyRow = std::vector<std::vector<double>>;

/// Removes the header from `bytes`, decoding the rest if it is text. Refuses one with no faces,
/// or with counts that the rest is too short to hold.
[[nodiscard]] PlyHeader take_ply_header(std::string& bytes, std::string_view path);

/// Calls `visit(element, row, where)` for each item, in file order.
void read_ply_rows(const PlyHeader& header, std::string_view body, std::string_view path,
                   const std::function<void(std::size_t, const PlyRow&, const FileLine&)>& visit);

}  // namespace shatter
