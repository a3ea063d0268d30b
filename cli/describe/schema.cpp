#include <fmt/core.h>

#include "descriptions.h"
#include "recipe/marked_keys.h"

namespace shatter::cli {
namespace {

Value table_schema(const KeyTree& keys, bool switches);

Value any_of(Value::List schemas) {
  if (schemas.size() == 1) return std::move(schemas.front());
  return Value::table({{"anyOf", std::move(schemas)}});
}

Value number_schema(const KeyFacts& key) {
  Value schema =
      Value::table({{"type", key.type == KeyFacts::Type::integer ? "integer" : "number"}});
  if (key.min != -KeyFacts::huge)
    schema[key.min_excluded ? "exclusiveMinimum" : "minimum"] = key.min;
  if (key.max != KeyFacts::huge) schema["maximum"] = key.max;
  return schema;
}

Value scalar_schema(const KeyNode& node) {
  const KeyFacts& key = node.facts;
  switch (key.type) {
    case KeyFacts::Type::boolean:
      return Value::table({{"type", "boolean"}});
    case KeyFacts::Type::integer:
    case KeyFacts::Type::number:
      return number_schema(key);
    case KeyFacts::Type::text:
    case KeyFacts::Type::path:
      return Value::table({{"type", "string"}, {"minLength", 1}});
    case KeyFacts::Type::word:
      return Value::table({{"enum", key.words}});
    case KeyFacts::Type::table:
      break;
  }
  Value::List forms{table_schema(node.children, key.switches)};
  if (key.switches) forms.push_back(Value::table({{"type", "boolean"}}));
  for (const KeyNode& child : node.children) {
    if (child.facts.name == key.shorthand) forms.push_back(scalar_schema(child));
  }
  return any_of(std::move(forms));
}

Value or_marker(Value schema) {
  return any_of({std::move(schema),
                 Value::table({{"title", "A marker"}, {"type", "string"}, {"minLength", 1}})});
}

Value key_schema(const KeyNode& node) {
  const KeyFacts& key = node.facts;
  const MarkedAs marked = marked_as(key, node.path);
  Value schema = scalar_schema(node);
  for (std::size_t depth = key.lengths.size(); depth > 0; --depth) {
    const std::size_t length = key.lengths[depth - 1];
    Value list = Value::table({{"type", "array"}, {"items", std::move(schema)}});
    if (length != 0) {
      list["minItems"] = length;
      list["maxItems"] = length;
    }
    schema = std::move(list);
    if (marked == MarkedAs::point && depth == key.lengths.size() && depth > 1) {
      schema = or_marker(std::move(schema));
    }
  }
  if (marked != MarkedAs::nothing && (marked != MarkedAs::point || key.lengths.size() == 1)) {
    schema = or_marker(std::move(schema));
  }
  std::string description = key.help;
  if (!key.unit.empty()) description += fmt::format(" In {}.", key.unit);
  if (!key.conditions.empty())
    description += fmt::format(" Only with {}.", conditions_text(key.conditions));
  if (const std::string initial = default_text(node); !initial.empty())
    description += fmt::format(" Default: {}.", initial);
  schema["description"] = description;
  return schema;
}

Value table_schema(const KeyTree& keys, bool switches) {
  Value properties = Value::table();
  Value required = Value::list();
  for (const KeyNode& node : keys) {
    const KeyFacts& key = node.facts;
    if (key.required && key.conditions.empty() && !switches) required.push_back(key.name);
    if (properties.find(key.name) != nullptr) continue;
    Value::List forms;
    for (const KeyNode& other : keys) {
      if (other.facts.name == key.name) forms.push_back(key_schema(other));
    }
    properties[key.name] = any_of(std::move(forms));
  }
  Value schema = Value::table(
      {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}});
  if (!required.items().empty()) schema["required"] = std::move(required);
  return schema;
}

}  // namespace

Value recipe_schema(const KeyTree& keys) {
  Value schema = Value::table(
      {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A shatter recipe"}});
  const Value top = table_schema(keys, false);
  for (const auto& [name, member] : top.members()) schema[name] = member;
  return schema;
}

}  // namespace shatter::cli
