#pragma once

#include <string>
#include <string_view>

namespace shatter {

// Figures for people, so that the terminal and the pages round them alike.

/// Such as "1.2 MB".
[[nodiscard]] std::string bytes_text(double bytes);

/// Such as "0.08 mm".
[[nodiscard]] std::string length_text(double metres);

/// Such as "12,000".
[[nodiscard]] std::string count_text(long long count);

/// Such as "1 shard" or "12,000 shards".
[[nodiscard]] std::string count_text(long long count, std::string_view noun);

}  // namespace shatter
