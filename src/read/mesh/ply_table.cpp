#include "read/mesh/ply_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/cancellation.h"
#include "base/numbers.h"
#include "read/byte_reader.h"
#include "read/lines.h"

namespace shatter {
namespace {

struct PlyTypeName {
  std::string_view old_name, name;
  std::size_t bytes;
};

/// In the order of PlyType.
constexpr std::array<PlyTypeName, 8> ply_types = {{{"char", "int8", 1},
                                                   {"uchar", "uint8", 1},
                                                   {"short", "int16", 2},
                                                   {"ushort", "uint16", 2},
                                                   {"int", "int32", 4},
                                                   {"uint", "uint32", 4},
                                                   {"float", "float32", 4},
                                                   {"double", "float64", 8}}};

PlyType ply_type(std::string_view word, const FileLine& where) {
  for (std::size_t i = 0; i < ply_types.size(); ++i) {
    if (word == ply_types[i].old_name || word == ply_types[i].name) return static_cast<PlyType>(i);
  }
  where.fail("{} is not a PLY number type", excerpt(word));
}

PlyProperty ply_property(std::string_view rest, const FileLine& where) {
  PlyProperty property;
  std::string_view word = take_word(rest);
  if (word == "list") {
    property.is_list = true;
    property.count_type = ply_type(take_word(rest), where);
    word = take_word(rest);
  }
  property.type = ply_type(word, where);
  property.name = take_word(rest);
  return property;
}

PlyEncoding ply_encoding(std::string_view word, const FileLine& where) {
  if (word == "binary_little_endian") return PlyEncoding::little_endian;
  if (word == "binary_big_endian") return PlyEncoding::big_endian;
  if (word != "ascii") where.fail("{} is not a PLY format", excerpt(word));
  return PlyEncoding::text;
}

bool holds_faces(const PlyElement& element) {
  return element.count > 0 && (element.name == "face" || element.name == "tristrips");
}

/// Reads up to "end_header".
PlyHeader parse_ply_header(Lines& lines) {
  PlyHeader header;
  const FileLine& where = lines.where();
  if (lower_case(lines.next_uncommented()) != "ply") where.fail("a PLY file begins with \"ply\"");
  for (std::string_view written = lines.next(); !written.empty(); written = lines.next()) {
    const std::string lower = lower_case(written);
    std::string_view line = lower;
    const std::string_view keyword = take_word(line);
    if (keyword == "end_header") {
      header.line_count = where.line;
      if (std::ranges::none_of(header.elements, holds_faces)) {
        FileLine{where.path}.fail("has only points or lines, and no faces; mesh it first");
      }
      return header;
    }
    if (keyword == "format") {
      header.encoding = ply_encoding(take_word(line), where);
    } else if (keyword == "element") {
      const std::string name(take_word(line));
      const std::int64_t count = require_integer(take_word(line), where);
      if (count < 0) where.fail("an element's count is negative");
      if (!std::in_range<std::size_t>(count))
        where.fail("{} items are more than this machine can count", count);
      header.elements.push_back({name, static_cast<std::size_t>(count), {}});
    } else if (keyword == "property") {
      if (header.elements.empty()) where.fail("a property comes before any element");
      header.elements.back().properties.push_back(ply_property(line, where));
    } else if (keyword == "comment" && take_word(line) == "texturefile") {
      header.texture = trimmed(written.substr(written.size() - line.size()));
    }
  }
  FileLine{where.path}.fail("the file is cut short: its header has no \"end_header\"");
}

void check_ply_room(const PlyHeader& header, std::size_t room, std::string_view path) {
  for (const PlyElement& element : header.elements) {
    std::size_t least = 0;
    for (const PlyProperty& property : element.properties) {
      const PlyType first = property.is_list ? property.count_type : property.type;
      least += header.encoding == PlyEncoding::text ? 1 : ply_types[std::size_t(first)].bytes;
    }
    if (least > 0 && element.count > room / least) {
      FileLine{path}.fail(
          "the file is cut short: it has no room for the {} items of {} that its header promises",
          element.count, excerpt(element.name));
    }
    room -= least * element.count;
  }
}

double read_ply_value(ByteReader& reader, PlyType type) {
  switch (type) {
    case PlyType::int8:
      return reader.read<std::int8_t>();
    case PlyType::uint8:
      return reader.read<std::uint8_t>();
    case PlyType::int16:
      return reader.read<std::int16_t>();
    case PlyType::uint16:
      return reader.read<std::uint16_t>();
    case PlyType::int32:
      return reader.read<std::int32_t>();
    case PlyType::uint32:
      return reader.read<std::uint32_t>();
    case PlyType::float32:
      return reader.read<float>();
    case PlyType::float64:
      break;
  }
  return reader.read<double>();
}

/// `next(type)` gives the next value, and throws when there is none.
template <typename Next>
void fill_ply_row(const PlyElement& element, const FileLine& where, PlyRow& row, Next next) {
  throw_if_cancelled();
  for (std::size_t p = 0; p < row.size(); ++p) {
    const PlyProperty& property = element.properties[p];
    const double count = property.is_list ? next(property.count_type) : 1;
    if (!(count >= 0)) where.fail("the length of a list is negative or not a number");
    row[p].clear();
    while (static_cast<double>(row[p].size()) < count) row[p].push_back(next(property.type));
  }
}

}  // namespace

PlyHeader take_ply_header(std::string& bytes, std::string_view path) {
  // A binary body begins after exactly one line end, and must not be decoded.
  constexpr std::string_view last_word = "end_header";
  if (const std::size_t at = bytes.find(last_word); at != std::string::npos) {
    std::size_t end = bytes.find_first_not_of(' ', at + last_word.size());
    const std::string head = decode_text(bytes.substr(0, end));
    Lines lines(head, path);
    PlyHeader header = parse_ply_header(lines);
    if (header.encoding != PlyEncoding::text) {
      if (end != std::string::npos) end += bytes.compare(end, 2, "\r\n") == 0 ? 2 : 1;
      bytes.erase(0, end);
      check_ply_room(header, bytes.size(), path);
      return header;
    }
  }
  bytes = decode_text(std::move(bytes));
  Lines lines(bytes, path);
  PlyHeader header = parse_ply_header(lines);
  bytes.erase(0, bytes.size() - lines.rest().size());
  check_ply_room(header, bytes.size(), path);
  return header;
}

void read_ply_rows(const PlyHeader& header, std::string_view body, std::string_view path,
                   const std::function<void(std::size_t, const PlyRow&, const FileLine&)>& visit) {
  const bool big = header.encoding == PlyEncoding::big_endian;
  ByteReader reader(body, path, big ? std::endian::big : std::endian::little);
  Lines lines(body, path);
  for (std::size_t e = 0; e < header.elements.size(); ++e) {
    const PlyElement& element = header.elements[e];
    PlyRow row(element.properties.size());
    for (std::size_t item = 0; item < element.count && !row.empty(); ++item) {
      FileLine where{path};
      if (header.encoding == PlyEncoding::text) {
        std::string_view line = lines.next_uncommented();
        where.line = header.line_count + lines.where().line;
        if (line.empty()) where.fail("the file is cut short; export or copy it again");
        fill_ply_row(element, where, row, [&](PlyType /*type*/) {
          const std::string_view word = take_word(line);
          if (word.empty()) where.fail("there are fewer values than the header says");
          return parse_number(word).value_or(std::nan(""));
        });
      } else {
        fill_ply_row(element, where, row,
                     [&](PlyType type) { return read_ply_value(reader, type); });
      }
      visit(e, row, where);
    }
  }
}

}  // namespace shatter
