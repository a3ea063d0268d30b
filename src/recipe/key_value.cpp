#include "recipe/key_value.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbers.h"
#include "recipe/document.h"

namespace shatter {
namespace {

using Type = KeyFacts::Type;

Value scalar_from_text(Type type, std::string_view text) {
  if (type == Type::text || type == Type::path) return text;
  text = trimmed(text);
  if (type == Type::word) return text;
  if (text == "true" || text == "false") return text == "true";
  if (const auto integer = parse_integer(text)) return *integer;

  // On the command line a comma parts the items of a list, so "1,000" must not pass as 1.
  const auto number = parse_number(text);
  if (number && text.find(',') == std::string_view::npos) return *number;
  return text;
}

std::optional<Value> accepted_number(const KeyFacts& key, const Value& value) {
  if (!value.is_numeric()) return std::nullopt;
  const double number = value.number();
  const bool in_range =
      (key.min_excluded ? number > key.min : number >= key.min) && number <= key.max;
  if (!in_range) return std::nullopt;
  if (key.type == Type::number || value.is(Value::Kind::integer)) return value;
  if (number != std::floor(number) || std::abs(number) > KeyFacts::huge) return std::nullopt;
  return Value(static_cast<std::int64_t>(number));
}

std::optional<Value> accepted_scalar(const KeyFacts& key, const Value& value) {
  if (key.type == Type::integer || key.type == Type::number) return accepted_number(key, value);
  if (!value.is(key.type == Type::boolean ? Value::Kind::boolean : Value::Kind::text)) {
    return std::nullopt;
  }
  if (key.type == Type::boolean) return value;
  if (key.type == Type::word) {
    const std::string word = lower_case(value.text());
    if (std::ranges::count(key.words, word) == 0) return std::nullopt;
    return Value(word);
  }
  if (value.text().empty() || value.text().find('\0') != std::string::npos) return std::nullopt;
  return value;
}

std::optional<Value> accepted_at_depth(const KeyFacts& key, const Value& value, std::size_t depth) {
  if (depth == key.lengths.size()) return accepted_scalar(key, value);
  const std::size_t length = key.lengths[depth];
  if (!value.is(Value::Kind::list)) {
    if (length != 0) return std::nullopt;
    return accepted_at_depth(key, Value::list({value}), depth);  // One item needs no brackets.
  }
  if (length != 0 && value.items().size() != length) return std::nullopt;
  Value list = Value::list();
  for (const Value& item : value.items()) {
    std::optional<Value> checked = accepted_at_depth(key, item, depth + 1);
    if (!checked) return std::nullopt;
    list.push_back(std::move(*checked));
  }
  return list;
}

double sum_of_squares(const Value& value) {
  if (value.is_numeric()) return value.number() * value.number();
  double sum = 0;
  for (const Value& item : value.items()) sum += sum_of_squares(item);
  return sum;
}

std::string range_text(const KeyFacts& key) {
  const bool has_min = key.min > -KeyFacts::huge;
  const bool has_max = key.max < KeyFacts::huge;
  if (key.min_excluded && has_max) return fmt::format(" above {}, up to {}", key.min, key.max);
  if (key.min_excluded) return fmt::format(" above {}", key.min);
  if (key.min == key.max) return fmt::format(" equal to {}", key.min);
  if (has_min && has_max) return fmt::format(" from {} to {}", key.min, key.max);
  if (has_min) return fmt::format(" from {} up", key.min);
  return has_max ? fmt::format(" up to {}", key.max) : "";
}

std::string scalar_expectation(const KeyFacts& key, bool plural) {
  switch (key.type) {
    case Type::boolean:
      return "true or false";
    case Type::integer:
      return (plural ? "whole numbers" : "a whole number") + range_text(key);
    case Type::number:
      return (plural ? "numbers" : "a number") + range_text(key);
    case Type::text:
      return plural ? "names" : "text";
    case Type::path:
      return plural ? "paths" : "a path";
    case Type::word:
      return listed(key.words);
    case Type::table:
      return plural ? "tables" : "a table";
  }
  return "";
}

/// Edits are insertions, deletions, changes, and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + std::size_t{a[i - 1] != b[j - 1]}});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

Value value_from_text(const KeyFacts& key, std::string_view text) {
  const bool quoted = text.starts_with('"') || text.starts_with('\'');
  const bool bracketed = text.starts_with('[') || text.starts_with('{');
  if (quoted || (bracketed && (key.type == Type::table || !key.lengths.empty()))) {
    if (std::optional<Value> value = parse_toml_value(text)) return std::move(*value);
  }
  if (key.lengths.empty() || key.type == Type::table) return scalar_from_text(key.type, text);

  Value list = Value::list();
  if (text.empty() || (key.type == Type::word && text == "none")) return list;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  for (auto items = std::ranges::count(text, ',') + 1; items > 0; --items) {
    list.push_back(scalar_from_text(key.type, take_until(text, ',')));
  }
  return list;
}

std::optional<Value> accepted(const KeyFacts& key, const Value& value) {
  std::optional<Value> checked = accepted_at_depth(key, value, 0);
  if (checked && key.nonzero && sum_of_squares(*checked) == 0) return std::nullopt;
  return checked;
}

std::string expectation(const KeyFacts& key) {
  std::string text;
  for (const std::size_t length : key.lengths) {
    text += text.empty() ? "a list of " : "lists of ";
    if (length != 0) text += fmt::format("{} ", length);
  }
  text += scalar_expectation(key, !key.lengths.empty());
  return key.nonzero ? text + ", not all 0" : text;
}

std::string listed(const Words& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += fmt::format("{}\"{}\"", i == 0 ? "" : i + 1 < words.size() ? ", " : " or ", words[i]);
  }
  return text;
}

std::string nearest(std::string_view word, const Words& known) {
  const std::string wanted = lower_case(word.substr(0, 100));

  // A name that holds the word, or is held by it, is nearer than its length suggests.
  const auto cost = [&](const std::string& name) {
    const bool holds =
        std::min(name.size(), wanted.size()) >= 3 &&
        (name.find(wanted) != std::string::npos || wanted.find(name) != std::string::npos);
    return edit_distance(wanted, name) * (holds ? 1 : 3);
  };
  const auto best = std::ranges::min_element(known, {}, cost);
  return best == known.end() ? "" : *best;
}

}  // namespace shatter
