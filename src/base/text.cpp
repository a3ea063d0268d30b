#include "base/text.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace shatter {
namespace {

constexpr char32_t replacement_character = 0xfffd;

/// Where Windows-1252 differs from Latin-1: bytes 0x80 to 0x9f.
constexpr std::u16string_view windows_1252 =
    u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
static_assert(windows_1252.size() == 32);

/// The code units of a wide encoding.
struct WideUnits {
  std::size_t width = 1;
  bool big_endian = false;
};

WideUnits wide_units_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return {4, false};
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return {4, true};
  if (bytes.starts_with("\xff\xfe")) return {2, false};
  if (bytes.starts_with("\xfe\xff")) return {2, true};

  // With no mark, UTF-16 shows as a zero in every other byte.
  const std::size_t pairs = std::min<std::size_t>(bytes.size(), 128) / 2;
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < 2 * pairs; ++i) zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
  if (zeros[0] == 0 && 4 * zeros[1] > 3 * pairs) return {2, false};
  if (zeros[1] == 0 && 4 * zeros[0] > 3 * pairs) return {2, true};
  return {};
}

void append_utf8(std::string& text, char32_t code) {
  if (code == 0xfeff) return;  // Joined files have byte order marks in the middle too.
  if (code == 0xa0 || code == 0x202f) code = ' ';
  if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) code = replacement_character;
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80U >> tail) | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

std::string from_wide(std::string_view bytes, const WideUnits& units) {
  const std::size_t count = bytes.size() / units.width;
  const auto unit = [&](std::size_t index) {
    char32_t code = 0;
    for (std::size_t i = 0; i < units.width; ++i) {
      const std::size_t at = index * units.width + (units.big_endian ? i : units.width - 1 - i);
      code = code << 8 | static_cast<std::uint8_t>(bytes[at]);
    }
    return code;
  };
  std::string text;
  text.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    char32_t code = unit(i);
    if (code >> 10 == 0x36 && i + 1 < count && unit(i + 1) >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(++i) & 0x3ff);
    }
    append_utf8(text, code);
  }
  return text;
}

/// Removes one character from the front of `bytes`: UTF-8 if it can be, else Windows-1252.
char32_t take_character(std::string_view& bytes) {
  const auto lead = static_cast<std::uint8_t>(bytes.front());
  bytes.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t tail = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  char32_t code = lead & (0x3fU >> tail);
  std::size_t taken = 0;
  for (; taken < std::min(tail, bytes.size()) && (bytes[taken] & 0xc0) == 0x80; ++taken) {
    code = code << 6 | (bytes[taken] & 0x3f);
  }
  if (tail == 0 || taken < tail)
    return lead < 0xa0 ? char32_t{windows_1252[lead - 0x80]} : char32_t{lead};
  bytes.remove_prefix(tail);
  return code;
}

bool is_ascii(std::string_view bytes) {
  char seen = 0;
  for (const char c : bytes) seen |= c;
  return (seen & 0x80) == 0;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    // "\r\r\n" is what comes of converting a file twice.
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("\r\n") || rest.starts_with("\r\r\n")) continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes) {
  std::string text;
  if (const WideUnits units = wide_units_of(bytes); units.width > 1) {
    text = from_wide(bytes, units);
  } else if (is_ascii(bytes)) {
    text = std::move(bytes);
  } else {
    text.reserve(bytes.size());
    for (std::string_view rest = bytes; !rest.empty();) append_utf8(text, take_character(rest));
  }
  while (!text.empty() && (text.back() == 0 || text.back() == '\x1a')) text.pop_back();
  unify_line_ends(text);
  return text;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
  return words;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string excerpt(std::string_view text) {
  std::string shown = "\"";
  for (int count = 0; count < 40 && !text.empty(); ++count) {
    const char32_t code = take_character(text);
    append_utf8(shown, code < ' ' || (code >= 0x7f && code < 0xa0) ? U'?' : code);
  }
  return shown + (text.empty() ? "\"" : "...\"");
}

void FileLine::fail_with(const std::string& cause) const {
  if (line == 0) shatter::fail(ErrorKind::input, "{}: {}", path, cause);
  shatter::fail(ErrorKind::input, "{}, line {}: {}", path, line, cause);
}

}  // namespace shatter
