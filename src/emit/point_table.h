#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"
#include "geometry/vec.h"

namespace shatter {

struct PointColumn {
  std::string_view name;
  bool is_integer = false;  ///< Unsigned, and otherwise a float. Either has 32 bits.
};

/// Points with the same few numbers each, stored as they go to a GPU.
class PointTable {
 public:
  /// Fills one row from left to right.
  class RowWriter {
   public:
    explicit RowWriter(std::uint32_t* next) : next_(next) {}

    void add(std::uint32_t value) { *next_++ = value; }
    void add(float value) { add(std::bit_cast<std::uint32_t>(value)); }
    void add(const Vec3f& v) {
      for (const float value : {v.x, v.y, v.z}) add(value);
    }

   private:
    std::uint32_t* next_;
  };

  /// Every row must then be written. The memory is left untouched, so that the threads which fill
  /// it share the cost of mapping it.
  PointTable(std::vector<PointColumn> columns, std::size_t rows)
      : columns_(std::move(columns)),
        rows_(rows),
        words_(std::make_unique_for_overwrite<std::uint32_t[]>(rows * columns_.size())) {}

  [[nodiscard]] const std::vector<PointColumn>& columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }

  /// The place of a column, or the number of columns if there is none of that name.
  [[nodiscard]] std::size_t column(std::string_view name) const;

  [[nodiscard]] RowWriter write_row(std::size_t row) {
    return RowWriter(&words_[row * columns_.size()]);
  }
  [[nodiscard]] const std::uint32_t& word(std::size_t row, std::size_t column) const {
    return words_[row * columns_.size() + column];
  }
  [[nodiscard]] float number(std::size_t row, std::size_t column) const {
    return std::bit_cast<float>(word(row, column));
  }

 private:
  std::vector<PointColumn> columns_;
  std::size_t rows_;
  std::unique_ptr<std::uint32_t[]> words_;
};

/// With a header line. The columns named in `first` lead, and the others follow in their order.
[[nodiscard]] std::string point_csv(const PointTable& table,
                                    const std::vector<std::string_view>& first);

/// The rows end to end, little-endian, with no header.
[[nodiscard]] std::string point_buffer(const PointTable& table);

/// For a manifest: the stride, and each column's type and offset in point_buffer().
[[nodiscard]] Value point_buffer_layout(const PointTable& table);

/// Binary PLY. Columns u and v become s and t; r, g, b and a become sRGB bytes.
[[nodiscard]] std::string point_ply(const PointTable& table);

/// A binary point cache for Unity's VFX Graph, mirrored in X as Unity mirrors the models that it
/// imports. It holds the position, normal, colour, UV and distance.
[[nodiscard]] std::string point_pcache(const PointTable& table);

}  // namespace shatter
