#include "recipe/store.h"

#include <algorithm>

#include "base/text.h"
#include "recipe/given.h"
#include "recipe/key_value.h"

namespace shatter {
namespace {

using Alternatives = std::vector<const KeyFacts*>;

std::string shown(const Value& value) {
  constexpr std::size_t longest = 80;
  if (value.is(Value::Kind::text)) return excerpt(value.text());
  const std::string text = to_toml(value);
  return text.size() <= longest ? text : std::string(name_of(value.kind())) + " of another kind";
}

/// The first word in `value` that is none of `words`, with the nearest that is.
std::string word_advice(const Value& value, const Words& words) {
  if (value.is(Value::Kind::list)) {
    for (const Value& item : value.items()) {
      std::string advice = word_advice(item, words);
      if (!advice.empty()) return advice;
    }
  }
  if (!value.is(Value::Kind::text) || std::ranges::count(words, value.text()) > 0) return "";
  return fmt::format("; the nearest to {} is \"{}\"", shown(value), nearest(value.text(), words));
}

[[noreturn]] void refuse_value(const Alternatives& alternatives, const Given& given) {
  std::string wanted;
  for (const KeyFacts* key : alternatives) {
    wanted += (wanted.empty() ? "" : ", or ") + expectation(*key);
  }
  const KeyFacts& first = *alternatives.front();
  const Value value = given.value_for(first);
  if (value.is_null() && given.has_overrides_below()) {
    given.refuse(fmt::format("{} has no keys of its own; set it to {}", given.key(), wanted));
  }
  std::string advice = first.words.size() > 1 ? word_advice(value, first.words) : "";
  if (value.is_numeric() && std::abs(value.number()) > KeyFacts::huge) {
    advice = "; that is too large for any key";
  }
  given.refuse(fmt::format("{} must be {}, not {}{}", given.key(), wanted, shown(value), advice));
}

/// `value` with the short forms of a table written out.
Value as_table(const KeyFacts& key, const Value& value) {
  if (key.switches && value.is(Value::Kind::boolean)) return Value::table({{"enabled", value}});
  if (key.shorthand.empty() || value.is_null() || value.is(Value::Kind::table)) return value;
  return Value::table({{key.shorthand, value}});
}

class Storer {
 public:
  Storer(const KeyTree& known, const MarkerLookup& markers) : known_(&known), markers_(&markers) {}

  /// A table that is not `in_use` is switched off: it needs no key, but may hold no wrong one.
  void store_table(const Keys& keys, const Given& table, bool in_use) const {
    refuse_unknown(keys, table);
    Words stored;
    for (const KeyFacts& key : keys.all()) {
      if (keys.unmet(key.conditions) != nullptr || std::ranges::count(stored, key.name) > 0)
        continue;
      const Given given = table.member(key.name);
      if (given.exists()) {
        store_key(alternatives_of(keys, key.name), with_markers_placed(key, given, *markers_),
                  in_use);
        stored.push_back(key.name);
      } else if (key.required && in_use) {
        table.refuse(fmt::format("{} is missing; it must be {}", given.key(), expectation(key)));
      }
    }
    for (const std::string& name : table.names()) {
      if (std::ranges::count(stored, name) == 0)
        refuse_inapplicable(keys, table.member(name), name);
    }
    for (const Keys::Check& check : keys.checks()) {
      if (!in_use || keys.unmet(check.conditions) != nullptr) continue;
      const std::string fault = check.fault();
      if (!fault.empty()) table.refuse(table.key().empty() ? fault : table.key() + ": " + fault);
    }
  }

 private:
  static Alternatives alternatives_of(const Keys& keys, const std::string& name) {
    Alternatives alternatives;
    for (const KeyFacts& key : keys.all()) {
      if (key.name == name && keys.unmet(key.conditions) == nullptr) alternatives.push_back(&key);
    }
    return alternatives;
  }

  void store_key(const Alternatives& alternatives, const Given& given, bool in_use) const {
    for (const KeyFacts* key : alternatives) {
      const bool took = key->type == KeyFacts::Type::table ? store_tables(*key, given, in_use)
                                                           : store_value(*key, given);
      if (!took) continue;
      if (key->then) key->then();
      return;
    }
    refuse_value(alternatives, given);
  }

  static bool store_value(const KeyFacts& key, const Given& given) {
    if (given.has_overrides_below()) refuse_keys_below(key, given);
    const std::optional<Value> value = accepted(key, given.value_for(key));
    if (!value) return false;
    try {
      key.set(key.type == KeyFacts::Type::path ? Value(given.located(value->text())) : *value);
    } catch (const Error& error) {  // From a Binding that parses its text.
      given.refuse(error.what());
    }
    return true;
  }

  /// With no value of its own, the key may still be a table in a later alternative.
  static void refuse_keys_below(const KeyFacts& key, const Given& given) {
    if (given.value_for(key).is_null()) return;
    given.member(given.names().back())
        .refuse(
            fmt::format("{} has no keys of its own; set it to {}", given.key(), expectation(key)));
  }

  bool store_tables(const KeyFacts& key, const Given& given, bool in_use) const {
    const Value value = given.value_for(key);
    const bool array = !key.lengths.empty();
    std::vector<Given> tables{given.with_value(value)};
    if (array) tables = tables.front().items();
    for (Given& table : tables) {
      const Value members = as_table(key, table.value_for(key));
      if (!members.is_null() && !members.is(Value::Kind::table)) return false;
      table = table.with_value(members);
    }

    if (array) key.resize(0);
    key.resize(tables.size());
    for (std::size_t i = 0; i < tables.size(); ++i) {
      Keys keys;
      bool enabled = true;
      if (key.switches) enabled = is_enabled(keys, enabled, tables[i]);
      key.describe(i, keys);
      store_table(keys, tables[i], in_use && enabled);
      if (!enabled && !array) key.resize(0);
    }
    return true;
  }

  /// Adds the key `enabled` and reads it ahead of the others.
  static bool is_enabled(Keys& keys, bool& enabled, const Given& table) {
    keys.add("enabled", enabled, "");
    return table.member("enabled").value_for(keys.all().back()) != Value(false);
  }

  void refuse_unknown(const Keys& keys, const Given& table) const {
    Words names;
    for (const KeyFacts& key : keys.all()) names.push_back(key.name);
    for (const std::string& name : table.names()) {
      if (std::ranges::count(names, name) > 0) continue;
      const Given given = table.member(name);
      given.refuse(fmt::format("unknown key {}; the nearest known key is \"{}\"{}",
                               excerpt(given.key()), joined_key(table.key(), nearest(name, names)),
                               homes_of(name)));
    }
  }

  [[nodiscard]] std::string homes_of(const std::string& name) const {
    Words homes;
    for_each_key(*known_, [&](const KeyNode& node) {
      if (node.facts.name != name || std::ranges::count(homes, node.path) > 0) return;
      homes.push_back(node.path);
    });
    if (homes.empty() || homes.size() > 3) return "";
    if (homes.front() == name) return fmt::format(". \"{}\" belongs above the first table", name);
    return fmt::format(". Or did you mean {}?", listed(homes));
  }

  [[noreturn]] static void refuse_inapplicable(const Keys& keys, const Given& given,
                                               const std::string& name) {
    Condition needed;
    for (const KeyFacts& key : keys.all()) {
      const Condition* unmet = key.name == name ? keys.unmet(key.conditions) : nullptr;
      if (unmet == nullptr || (!needed.words.empty() && unmet->selector != needed.selector))
        continue;
      needed.selector = unmet->selector;
      needed.words.insert(needed.words.end(), unmet->words.begin(), unmet->words.end());
    }
    given.refuse(fmt::format("{} applies only with {}", given.key(), conditions_text({needed})));
  }

  const KeyTree* known_;
  const MarkerLookup* markers_;
};

}  // namespace

void store(const Keys& keys, const Document& document, const Overrides& overrides,
           const KeyTree& known, const MarkerLookup& markers) {
  Storer(known, markers).store_table(keys, Given(document, overrides), true);
}

}  // namespace shatter
