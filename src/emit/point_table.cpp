#include "emit/point_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/parallel.h"
#include "geometry/srgb.h"

namespace shatter {
namespace {

static_assert(std::endian::native == std::endian::little, "words are copied as they are");

enum class PointCoding { as_is, negated, srgb_byte, byte };

/// One column of a table, as a binary file has it.
struct PointField {
  std::size_t column = 0;
  std::string_view name;
  PointCoding coding = PointCoding::as_is;
};

void append_word(std::string& out, std::uint32_t word) {
  out.append(reinterpret_cast<const char*>(&word), sizeof word);
}

/// The part of PLY that a point cache shares: a line for each field, then the rows.
std::string properties_and_rows(const PointTable& table, const std::vector<PointField>& fields) {
  std::string out;
  for (const PointField& field : fields) {
    const bool narrow = field.coding == PointCoding::srgb_byte || field.coding == PointCoding::byte;
    const char* wide = table.columns()[field.column].is_integer ? "uint" : "float";
    out += fmt::format("property {} {}\n", narrow ? "uchar" : wide, field.name);
  }
  out += "end_header\n";
  out.reserve(out.size() + 4 * fields.size() * table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const PointField& field : fields) {
      const float number = table.number(row, field.column);
      switch (field.coding) {
        case PointCoding::as_is:
          append_word(out, table.word(row, field.column));
          break;
        case PointCoding::negated:
          append_word(out, std::bit_cast<std::uint32_t>(-number));
          break;
        case PointCoding::srgb_byte:
          out += static_cast<char>(to_byte(linear_to_srgb(number)));
          break;
        case PointCoding::byte:
          out += static_cast<char>(to_byte(number));
          break;
      }
    }
  }
  return out;
}

void append_csv_row(std::string& out, const PointTable& table, std::size_t row,
                    const std::vector<std::size_t>& order) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  for (const std::size_t column : order) {
    // Adding 0 mends -0, and `fixed` keeps a whole number free of an exponent.
    const float number = table.number(row, column) + 0.0F;
    if (table.columns()[column].is_integer) {
      out.append(first, std::to_chars(first, last, table.word(row, column)).ptr);
    } else if (std::abs(number) < 1e9F && number == std::floor(number)) {
      out.append(first, std::to_chars(first, last, number, std::chars_format::fixed).ptr);
    } else {
      out.append(first, std::to_chars(first, last, number).ptr);
    }
    out += ',';
  }
  out.back() = '\n';
}

}  // namespace

std::size_t PointTable::column(std::string_view name) const {
  return std::ranges::find(columns_, name, &PointColumn::name) - columns_.begin();
}

std::string point_csv(const PointTable& table, const std::vector<std::string_view>& first) {
  std::vector<std::size_t> order(first.size());
  std::ranges::transform(first, order.begin(), [&](auto name) { return table.column(name); });
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    if (std::ranges::count(order, column) == 0) order.push_back(column);
  }
  std::string csv;
  for (const std::size_t column : order) csv.append(table.columns()[column].name).append(",");
  csv.back() = '\n';

  constexpr std::size_t block = 8192;
  std::vector<std::string> blocks((table.rows() + block - 1) / block);
  parallel_blocks(table.rows(), block, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      append_csv_row(blocks[begin / block], table, row, order);
    }
  });
  std::size_t size = csv.size();
  for (const std::string& text : blocks) size += text.size();
  csv.reserve(size);
  for (std::string& text : blocks) csv += std::exchange(text, {});
  return csv;
}

std::string point_buffer(const PointTable& table) {
  if (table.rows() == 0) return {};
  return {reinterpret_cast<const char*>(&table.word(0, 0)),
          4 * table.rows() * table.columns().size()};
}

Value point_buffer_layout(const PointTable& table) {
  Value fields = Value::list();
  for (const PointColumn& column : table.columns()) {
    fields.push_back(Value::table({{"name", column.name},
                                   {"type", column.is_integer ? "uint32" : "float32"},
                                   {"offset", 4 * fields.items().size()}}));
  }
  return Value::table({{"stride", 4 * table.columns().size()}, {"fields", fields}});
}

std::string point_ply(const PointTable& table) {
  std::vector<PointField> fields;
  for (const PointColumn& column : table.columns()) fields.push_back({fields.size(), column.name});
  const auto rename = [&](std::string_view from, std::string_view to, PointCoding coding) {
    fields.at(table.column(from)) = {table.column(from), to, coding};
  };
  rename("u", "s", PointCoding::as_is);
  rename("v", "t", PointCoding::as_is);
  rename("r", "red", PointCoding::srgb_byte);
  rename("g", "green", PointCoding::srgb_byte);
  rename("b", "blue", PointCoding::srgb_byte);
  rename("a", "alpha", PointCoding::byte);
  return fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", table.rows()) +
         properties_and_rows(table, fields);
}

std::string point_pcache(const PointTable& table) {
  const auto field = [&](std::string_view from, std::string_view to, bool negated = false) {
    return PointField{table.column(from), to, negated ? PointCoding::negated : PointCoding::as_is};
  };
  const std::vector<PointField> fields{
      field("x", "position.x", true), field("y", "position.y"), field("z", "position.z"),
      field("nx", "normal.x", true),  field("ny", "normal.y"),  field("nz", "normal.z"),
      field("r", "color.r"),          field("g", "color.g"),    field("b", "color.b"),
      field("a", "color.a"),          field("u", "uv.x"),       field("v", "uv.y"),
      field("distance", "distance")};
  return fmt::format("pcache\nformat binary 1.0\nelements {}\n", table.rows()) +
         properties_and_rows(table, fields);
}

}  // namespace shatter
