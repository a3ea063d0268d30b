#include "base/markup.h"

#include "base/text.h"

namespace shatter {

std::string markup_text(std::string_view text) {
  // XML has no way to write most control characters.
  std::string printable(text);
  for (char& c : printable) {
    if (c >= 0 && c < ' ' && c != '\n' && c != '\t') c = '?';
  }
  std::string out;
  for (const char c : decode_text(std::move(printable))) {
    if (std::string_view("&<>\"'\n").find(c) != std::string_view::npos) {
      out += fmt::format("&#{};", int{c});
    } else {
      out += c;
    }
  }
  return out;
}

std::string url_of(std::string_view path) {
  std::string url;
  for (const char c : path) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (letter || is_digit(c) || std::string_view("-._~/").find(c) != std::string_view::npos) {
      url += c;
    } else {
      url += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return url;
}

}  // namespace shatter
