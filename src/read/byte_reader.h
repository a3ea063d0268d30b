#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "base/text.h"

namespace shatter {

/// Reads the values of a binary file in turn, and throws an input error rather than pass its end.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string_view path, std::endian order = std::endian::little)
      : rest_(bytes), file_{path, 0}, order_(order) {}

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) file_.fail("the file is cut short; export or copy it again");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename Number>
  Number read() {
    std::array<char, sizeof(Number)> bytes{};
    take(bytes.size()).copy(bytes.data(), bytes.size());
    if (order_ != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Number>(bytes);
  }

  [[nodiscard]] std::size_t remaining() const { return rest_.size(); }
  [[nodiscard]] const FileLine& where() const { return file_; }

 private:
  std::string_view rest_;
  FileLine file_;
  std::endian order_;
};

}  // namespace shatter
