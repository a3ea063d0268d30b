#include <fmt/core.h>

#include "descriptions.h"
#include "recipe/key_value.h"

namespace shatter::cli {
namespace {

constexpr std::string_view reference_opening = R"(# Recipe keys

<!-- Made from the tables in src/recipe by `cmake --build build --target update_docs`. -->

Every key that a recipe can hold. [Recipes](recipes.md) explains the format and how flags and `--set`
override it. "Size" is the longest side of the model's bounding box.

## Top level
)";

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char c : text) cell.append(c == '|' || c == '*' ? "\\" : "").append(1, c);
  return cell;
}

bool is_plain_zone(const KeyNode& node) {
  return node.children.size() == 3 && node.children.front().facts.name == "box";
}

/// Whether a table's keys get rows of their own. Those of a region are explained once.
bool is_spelled_out(const KeyNode& node) {
  return !is_plain_zone(node) && node.facts.name != "sphere" && node.facts.like.empty();
}

std::string value_cell(const KeyNode& node) {
  const KeyFacts& key = node.facts;
  if (is_plain_zone(node))
    return key.lengths.empty() ? "a [region](recipes.md#regions)"
                               : "a list of [regions](recipes.md#regions)";
  if (key.name == "sphere") return "`{ at, radius }`";
  std::string cell = table_cell(expectation(key));
  if (!key.unit.empty()) cell += fmt::format(" ({})", key.unit);
  return key.shorthand.empty() ? cell : fmt::format("{}, or its `{}` alone", cell, key.shorthand);
}

std::string reference_row(const KeyNode& node, const std::string& prefix) {
  const KeyFacts& key = node.facts;
  if (key.is_range) return "";
  std::string meaning = key.help;
  if (!key.conditions.empty())
    meaning += fmt::format(" Only with {}.", conditions_text(key.conditions));
  if (!key.like.empty()) meaning += fmt::format(" Its keys are those of [`{0}`](#{0}).", key.like);
  if (!key.flag.empty()) meaning += fmt::format(" Flag: `{}`.", key.flag);
  std::string rows =
      fmt::format("| `{}{}` | {} | {} | {} |\n", prefix, key.name, value_cell(node),
                  key.required ? "required" : table_cell(default_text(node)), table_cell(meaning));
  if (!is_spelled_out(node)) return rows;
  for (const KeyNode& child : node.children) {
    rows += reference_row(child, prefix + key.name + (key.lengths.empty() ? "." : ".N."));
  }
  return rows;
}

std::string reference_table(const KeyTree& keys) {
  std::string text = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
  for (const KeyNode& node : keys) text += reference_row(node, "");
  return text;
}

}  // namespace

std::string recipe_reference(const KeyTree& keys) {
  KeyTree values;
  std::string sections;
  for (const KeyNode& node : keys) {
    const KeyFacts& key = node.facts;
    if (key.type != KeyFacts::Type::table) {
      values.push_back(node);
      continue;
    }
    const std::string header = key.lengths.empty() ? '[' + key.name + ']' : "[[" + key.name + "]]";
    sections += fmt::format("\n## `{}`\n\n{}", header, key.help);
    if (!key.shorthand.empty())
      sections += fmt::format(" `{} = \"...\"` sets `{}` alone.", key.name, key.shorthand);
    sections += '\n' + reference_table(node.children);
  }
  return std::string(reference_opening) + reference_table(values) + sections;
}

}  // namespace shatter::cli
