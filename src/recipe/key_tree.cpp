#include "recipe/key_tree.h"

#include "base/paths.h"
#include "base/text.h"
#include "recipe/document.h"
#include "recipe/key_value.h"

namespace shatter {
namespace {

Keys keys_of_table(const KeyFacts& table, std::size_t index) {
  Keys keys;
  table.describe(index, keys);
  return keys;
}

/// Visits the table and each one below it that is in use.
void for_each_table(const Keys& keys, const std::function<void(const Keys&)>& visit) {
  visit(keys);
  for (const KeyFacts& key : keys.all()) {
    if (key.type != KeyFacts::Type::table || keys.unmet(key.conditions) != nullptr) continue;
    for (std::size_t i = 0; i < key.count(); ++i) for_each_table(keys_of_table(key, i), visit);
  }
}

KeyNode enabled_node(const std::string& table) {
  return {.facts = {.name = "enabled",
                    .help = "`false` switches the table off and keeps its keys.",
                    .type = KeyFacts::Type::boolean},
          .path = joined_key(table, "enabled"),
          .initial = true};
}

KeyTree key_tree_under(const Keys& keys, const std::string& prefix) {
  KeyTree tree;
  for (const KeyFacts& key : keys.all()) {
    KeyNode node{.facts = key, .path = joined_key(prefix, key.name)};
    if (key.type == KeyFacts::Type::table) {
      key.resize(1);
      const std::string table = key.lengths.empty() ? node.path : joined_key(node.path, "0");
      node.children = key_tree_under(keys_of_table(key, 0), table);
      if (key.switches) node.children.push_back(enabled_node(table));
    } else {
      node.initial = key.get();
    }
    KeyFacts& facts = node.facts;
    facts.then = {}, facts.get = {}, facts.set = {};
    facts.count = {}, facts.resize = {}, facts.describe = {};
    tree.push_back(std::move(node));
  }
  return tree;
}

Value resolved_value(const KeyFacts& key) {
  if (key.type != KeyFacts::Type::table) {
    const Value value = key.get();
    if (value.is_null()) return {};
    return key.type == KeyFacts::Type::path ? Value(decode_text(base_name(value.text()))) : value;
  }
  Value tables;
  for (std::size_t i = 0; i < key.count(); ++i) {
    tables.push_back(resolved_values(keys_of_table(key, i)));
  }
  if (tables.is_null() || !key.lengths.empty()) return tables;
  return key.switches || !tables.at(0).members().empty() ? tables.at(0) : Value();
}

}  // namespace

KeyTree key_tree(const Keys& keys) { return key_tree_under(keys, ""); }

void for_each_key(const KeyTree& tree, const std::function<void(const KeyNode&)>& visit) {
  for (const KeyNode& node : tree) {
    visit(node);
    if (node.facts.like.empty()) for_each_key(node.children, visit);
  }
}

std::string conditions_text(const std::vector<Condition>& conditions) {
  std::string text;
  for (const Condition& condition : conditions) {
    if (!text.empty()) text += " and ";
    text += condition.selector + " = " + listed(condition.words);
  }
  return text;
}

std::string default_text(const KeyNode& key) {
  if (!key.facts.default_text.empty()) return key.facts.default_text;
  if (key.facts.required || key.initial.is_null() || key.initial == Value::list()) return "";
  return to_toml(key.initial);
}

Value resolved_values(const Keys& keys) {
  Value table = Value::table();
  for (const KeyFacts& key : keys.all()) {
    if (keys.unmet(key.conditions) != nullptr) continue;
    Value value = resolved_value(key);
    if (value.is_null() || value == Value::list()) continue;

    // An initial value that the key would refuse stands for "not set".
    if (key.type != KeyFacts::Type::table && !accepted(key, value)) continue;
    table[key.name] = std::move(value);
  }
  return table;
}

std::vector<Zone*> zones_in(const Keys& keys) {
  std::vector<Zone*> zones;
  for_each_table(keys, [&](const Keys& table) {
    zones.insert(zones.end(), table.zones().begin(), table.zones().end());
  });
  return zones;
}

std::vector<std::string> paths_in(const Keys& keys) {
  std::vector<std::string> paths;
  for_each_table(keys, [&](const Keys& table) {
    for (const KeyFacts& key : table.all()) {
      if (key.type != KeyFacts::Type::path || table.unmet(key.conditions) != nullptr) continue;
      if (const Value path = key.get(); !path.is_null()) paths.push_back(path.text());
    }
  });
  return paths;
}

}  // namespace shatter
