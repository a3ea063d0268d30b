#include "emit/usd/usd_text.h"

#include "base/text.h"

namespace shatter {

std::string usd_identifier(std::string_view name, std::set<std::string>& taken) {
  std::string plain = name.empty() || is_digit(name[0]) ? "_" : "";
  for (const char c : name)
    plain += is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ? c : '_';
  std::string unique = plain;
  for (int number = 2; !taken.insert(lower_case(unique)).second; ++number)
    unique = fmt::format("{}_{}", plain, number);
  return unique;
}

std::string usd_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : decode_text(std::string(text))) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return quoted + '"';
}

std::string usd_tuple(std::initializer_list<float> numbers) {
  std::string text;
  for (const float number : numbers) append_number(text += text.empty() ? "(" : ", ", number);
  return text + ')';
}

std::string usd_block(std::string_view head, std::string_view body) {
  std::string text(head);
  text += "\n{\n";
  while (!body.empty()) text.append("  ").append(take_until(body, '\n')) += '\n';
  return text + "}\n";
}

}  // namespace shatter
