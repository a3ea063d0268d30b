#pragma once

#include <string>
#include <string_view>

namespace shatter::cli {

/// Throws an output error if stdout cannot take it.
void print_result(std::string_view text);

/// Prints lines on stderr, in place of any progress bar.
void print_note(std::string_view text);

/// Redraws the progress bar, if stderr is a terminal.
void show_progress(std::string_view stage, double fraction);

/// Such as "1.2 MB".
[[nodiscard]] std::string bytes_text(double bytes);

/// Such as "0.08 mm".
[[nodiscard]] std::string length_text(double metres);

/// Such as "1 shard" or "12,000 shards".
[[nodiscard]] std::string count_text(long long count, std::string_view noun);

}  // namespace shatter::cli
