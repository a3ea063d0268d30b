#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/fail.h"

namespace shatter {

/// Text as UTF-8 with "\n" line ends and no byte order mark. Reads UTF-8, UTF-16 and UTF-32; a byte
/// that is not valid UTF-8 is taken as Windows-1252, which includes Latin-1. No-break spaces become
/// spaces, and a DOS end-of-file mark or trailing zero bytes are dropped.
[[nodiscard]] std::string decode_text(std::string bytes);

[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

[[nodiscard]] constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the next word from the front of `text` and returns it; empty at the end.
constexpr std::string_view take_word(std::string_view& text) {
  const char* begin = text.data();
  const char* const limit = begin + text.size();
  while (begin != limit && is_space(*begin)) ++begin;
  const char* end = begin;
  while (end != limit && !is_space(*end)) ++end;
  text = {end, limit};
  return {begin, end};
}

/// Removes the text up to and including the next `separator`, and returns what stood before it.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view before = text.substr(0, text.find(separator));
  text.remove_prefix(before.size() < text.size() ? before.size() + 1 : before.size());
  return before;
}

[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text);

/// Changes only A to Z, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// A piece of a file that is safe to show in a message: quoted, short and printable.
[[nodiscard]] std::string excerpt(std::string_view text);

/// A line of a file, to blame for a fault.
struct FileLine {
  std::string_view path;
  std::size_t line = 0;  ///< From 1; 0 blames the whole file.

  /// Throws an input error that begins with the path and the line.
  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) const {
    fail_with(fmt::format(message, std::forward<Args>(args)...));
  }

  [[noreturn]] void fail_with(const std::string& cause) const;
};

}  // namespace shatter
