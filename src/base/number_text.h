#pragma once

#include <array>
#include <charconv>
#include <string>
#include <vector>

namespace shatter {

/// Appends the shortest text that reads back as the same number of its type, and never "-0".
template <typename Number>
void append_number(std::string& out, Number number) {
  std::array<char, 32> digits;
  char* const first = digits.data();
  out.append(first, std::to_chars(first, first + digits.size(), number + Number{0}).ptr - first);
}

/// Joins the parts, and frees each as it goes.
inline std::string joined_parts(std::vector<std::string> parts) {
  std::size_t size = 0;
  for (const std::string& part : parts) size += part.size();
  std::string whole;
  whole.reserve(size);
  for (std::string& part : parts) {
    whole += part;
    std::string().swap(part);
  }
  return whole;
}

}  // namespace shatter
