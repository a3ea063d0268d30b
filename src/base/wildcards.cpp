#include "base/wildcards.h"

#include <optional>
#include <string_view>

namespace shatter {
namespace {

/// Takes one character off the front, with all its bytes in UTF-8.
std::string_view take_letter_bytes(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xc0) == 0x80) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

/// `set` is what stands between brackets, after any "!".
bool is_in_set(std::string_view set, std::string_view character) {
  while (!set.empty()) {
    const std::string_view first = take_letter_bytes(set);
    std::string_view last = first;
    if (set.size() > 1 && set.front() == '-') {
      set.remove_prefix(1);
      last = take_letter_bytes(set);
    }
    if (first <= character && character <= last) return true;
  }
  return false;
}

/// Takes a character, a "?" or a set off the front of `pattern`, and says if `character` fits it.
bool take_match(std::string_view& pattern, std::string_view character) {
  const std::string_view first = take_letter_bytes(pattern);
  if (first == "?") return true;
  const bool is_negated = pattern.starts_with('!') || pattern.starts_with('^');
  const std::size_t start = is_negated ? 1 : 0;
  const std::size_t end = first == "[" ? pattern.find(']', start + 1) : pattern.npos;
  if (end == pattern.npos) return first == character;
  const std::string_view set = pattern.substr(start, end - start);
  pattern.remove_prefix(end + 1);
  return is_in_set(set, character) != is_negated;
}

}  // namespace

bool fits_wildcards(const std::string& pattern, const std::string& name) {
  if (name == pattern) return true;
  struct Rest {
    std::string_view pattern, name;
  };
  Rest rest{pattern, name};
  std::optional<Rest> after_star;  // On a mismatch, the latest star takes one more character.
  while (!rest.name.empty()) {
    if (rest.pattern.starts_with('*')) {
      rest.pattern.remove_prefix(1);
      after_star = rest;
    } else if (rest.pattern.empty() || !take_match(rest.pattern, take_letter_bytes(rest.name))) {
      if (!after_star) return false;
      take_letter_bytes(after_star->name);
      rest = *after_star;
    }
  }
  return rest.pattern.find_first_not_of('*') == rest.pattern.npos;
}

}  // namespace shatter
