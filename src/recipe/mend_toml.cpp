#include "recipe/mend_toml.h"

#include <algorithm>
#include <initializer_list>

#include "base/text.h"

namespace shatter {
namespace {

using Spellings = std::initializer_list<std::string_view>;

/// Removes one of `spellings` from the front of `text`, if it is there.
bool take_any(std::string_view& text, Spellings spellings) {
  for (const std::string_view spelling : spellings) {
    if (text.starts_with(spelling)) {
      text.remove_prefix(spelling.size());
      return true;
    }
  }
  return false;
}

std::string_view take_while(std::string_view& text, bool (*wanted)(char)) {
  const std::string_view front =
      text.substr(0, std::ranges::find_if_not(text, wanted) - text.begin());
  text.remove_prefix(front.size());
  return front;
}

bool is_escape(std::string_view after_backslash) {
  if (after_backslash.empty()) return false;
  const char letter = after_backslash.front();
  if (letter != 'u' && letter != 'U')
    return std::string_view("btnfr\"\\").find(letter) != std::string_view::npos;
  const std::size_t count = letter == 'u' ? 4 : 8;
  const std::string_view digits = after_backslash.substr(1, count);
  return digits.size() == count &&
         digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

/// Copies a string that opened with `quote`, which is one or three marks, up to its end.
void copy_string(std::string_view& text, std::string_view quote, std::string& out) {
  const bool escapes = quote.front() == '"';
  const bool one_line = quote.size() == 1;
  bool valid = true;
  std::size_t end = 0;
  for (; end < text.size() && !text.substr(end).starts_with(quote); ++end) {
    if (one_line && text[end] == '\n') break;
    if (!escapes || text[end] != '\\') continue;
    if (is_escape(text.substr(end + 1))) {
      ++end;
    } else if (one_line) {
      valid = false;
    }
  }
  out += quote;
  for (const char c : text.substr(0, end)) out.append(!valid && c == '\\' ? 2 : 1, c);
  text.remove_prefix(end);
  if (take_any(text, {quote})) out += quote;
}

/// Copies a string that opened with a typographic quote, with plain quotes.
void copy_typographic_string(std::string_view& text, std::string& out) {
  out += '"';
  while (!text.empty() && text.front() != '\n') {
    if (take_any(text, {"\u201c", "\u201d", "\u2019", "\""})) {
      out += '"';
      return;
    }
    out.append(text.front() == '\\' ? 2 : 1, text.front());
    text.remove_prefix(1);
  }
}

/// Copies the digits of a value such as "0,35" or ".35" as "0.35". Leaves "1,000", which has two
/// readings, for the parser to refuse.
bool copy_decimal(std::string_view& text, std::string& out) {
  std::string_view rest = text;
  const std::string_view whole = take_while(rest, is_digit);
  const bool comma = rest.starts_with(',');
  if (!take_any(rest, {",", "."})) return false;
  const std::string_view fraction = take_while(rest, is_digit);
  if (fraction.empty() && (comma || whole.empty())) return false;
  if (comma && fraction.size() == 3 && whole != "0") return false;
  out.append(whole.empty() ? "0" : whole).append(".").append(fraction.empty() ? "0" : fraction);
  text = rest;
  return true;
}

}  // namespace

std::string mend_toml(std::string_view text) {
  std::string out;
  int depth = 0;
  bool value_starts = false;  // Just after the "=" of a value that is in no list or inline table.
  while (!text.empty()) {
    const char c = text.front();
    const bool may_be_decimal = std::exchange(value_starts, false);
    if (c == '#') {
      out += take_while(text, [](char next) { return next != '\n'; });
    } else if (c == '"' || c == '\'') {
      const std::string_view quote = text.substr(0, text.starts_with(std::string(3, c)) ? 3 : 1);
      text.remove_prefix(quote.size());
      copy_string(text, quote, out);
    } else if (take_any(text, {"\u201c", "\u201d", "\u201e", "\u2018"})) {
      copy_typographic_string(text, out);
    } else if (take_any(text, {"\u2212", "\u2013"})) {
      out += '-';
      value_starts = may_be_decimal;
    } else if (!may_be_decimal || !copy_decimal(text, out)) {
      depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
      value_starts = (c == '=' && depth == 0) ||
                     (may_be_decimal && (c == ' ' || c == '\t' || c == '-' || c == '+'));
      out += c;
      text.remove_prefix(1);
    }
  }
  return out;
}

std::string unescaped_path(std::string_view path) {
  constexpr std::string_view controls = "\b\t\n\f\r";
  constexpr std::string_view letters = "btnfr";
  std::string out;
  for (const char c : path) {
    const std::size_t which = controls.find(c);
    if (which != std::string_view::npos) out += '\\';
    out += which == std::string_view::npos ? c : letters[which];
  }
  return out;
}

}  // namespace shatter
