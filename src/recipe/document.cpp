#include "recipe/document.h"

#include <toml++/toml.h>

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "recipe/mend_toml.h"

namespace shatter {
namespace {

/// The parser recurses once for each part of a dotted key, and does not bound that itself.
constexpr std::size_t max_key_parts = 256;

Value value_of(const toml::node& node, const std::string& key, Document& document) {
  document.lines.emplace(key, node.source().begin.line);
  if (const auto* table = node.as_table()) {
    Value value = Value::table();
    for (const auto& [name, member] : *table) {
      value.members().emplace_back(name.str(), value_of(member, joined_key(key, name), document));
    }
    return value;
  }
  if (const auto* array = node.as_array()) {
    Value value = Value::list();
    for (std::size_t i = 0; i < array->size(); ++i) {
      value.push_back(value_of((*array)[i], joined_key(key, std::to_string(i)), document));
    }
    return value;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* number = node.as_floating_point()) return number->get();
  if (const auto* truth = node.as_boolean()) return truth->get();
  return {};  // A date or a time, which no key takes.
}

std::string_view line_of(std::string_view text, std::size_t line) {
  for (std::size_t i = 1; i < line; ++i) take_until(text, '\n');
  return trimmed(take_until(text, '\n'));
}

std::string_view advice_for(std::string_view line) {
  if (line.starts_with("//") || line.starts_with(';')) return " Begin a comment with #.";
  if (line.starts_with("<<<<<<<")) return " Finish the merge that left this mark.";
  if (line.starts_with('[')) return "";
  if (line.find('=') == std::string_view::npos) return " A line has the form key = value.";
  take_until(line, '=');
  line = trimmed(take_until(line, '#'));
  if (line.empty() || line.find_first_of("[{\"'") != std::string_view::npos) return "";
  if (is_digit(line.front()) || line.front() == '-') {
    return " Write a number as 1500.5, with no unit, and a list as [1, 2, 3].";
  }
  return " Put text in quotes, and write true and false in lower case.";
}

void check_key_depth(std::string_view text, const std::string& path) {
  for (std::size_t line = 1; !text.empty(); ++line) {
    std::string_view rest = take_until(text, '\n');
    rest = take_until(rest, '#');
    std::size_t parts = 0;
    for (const char c : rest) {
      parts = c == ',' ? 0 : parts + std::size_t{c == '.'};
      if (parts > max_key_parts) {
        fail(ErrorKind::request, "{}, line {}: a key has over {} parts", path, line, max_key_parts);
      }
    }
  }
}

}  // namespace

Document parse_document(std::string_view text, const std::string& path) {
  check_key_depth(text, path);
  Document document{.path = path};
  try {
    document.root = value_of(toml::parse(mend_toml(text)), "", document);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view written = line_of(text, line);
    fail(ErrorKind::request, "{}, line {}: {} is not valid TOML. {}.{}", path, line,
         excerpt(written), error.description(), advice_for(written));
  }
  return document;
}

std::optional<Value> parse_toml_value(std::string_view text) {
  try {
    const Document document = parse_document("value = " + std::string(text), "");
    if (document.root.members().size() == 1) return document.root.at("value");
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string to_toml(const Value& value) {
  std::string text;
  const char* separator = "";
  switch (value.kind()) {
    case Value::Kind::null:
      return "a date or time";
    case Value::Kind::boolean:
      return value.boolean() ? "true" : "false";
    case Value::Kind::integer:
      return std::to_string(value.integer());
    case Value::Kind::number:
      return fmt::format("{}", value.number());
    case Value::Kind::text:
      return fmt::format("{:?}", value.text());
    case Value::Kind::list:
      for (const Value& item : value.items())
        text += std::exchange(separator, ", ") + to_toml(item);
      return "[" + text + "]";
    case Value::Kind::table:
      for (const auto& [name, member] : value.members()) {
        text += fmt::format("{}{} = {}", std::exchange(separator, ", "), name, to_toml(member));
      }
      return "{ " + text + " }";
  }
  return text;
}

std::string joined_key(std::string_view table, std::string_view name) {
  return table.empty() ? std::string(name) : fmt::format("{}.{}", table, name);
}

}  // namespace shatter
