#pragma once

#include "recipe/binding.h"
#include "recipe/key.h"

namespace shatter {

struct Zone;

/// The keys of one table of a recipe. Each section has one function that lists them, and the flags,
/// the checks, `--set`, the resolved recipe, the JSON Schema and the reference page follow from it.
/// A key's default is the value that its option has when the function is called.
///
///     void force_keys(Keys& keys, Force& force) {
///       keys.choice("type", force.type, {"explosion", "wind"}, "What acts.").required();
///       keys.add("time", force.time, "When it starts.").unit("s").range(0, 3600);
///       keys.only_for("type", {"explosion"}, [&] {
///         keys.add("at", force.at, "Its centre.").unit("m").by_default("the centre of mass");
///       });
///       keys.check([&] { return force.end < force.time ? "end is before time" : ""; });
///     }
///
/// Keys are stored in the order in which they were added. A name may be added more than once: under
/// different conditions, or with different types, of which the first that fits takes the value.
///
///     keys.add("ground", options.ground, "Its height.");            // A number...
///     keys.word("ground", "none", options.no_ground, "No ground.");  // ...or "none".
///     keys.choice("sites", options.spread, {"uniform", "even"}, "How sites are spread.");
///     keys.path("sites", options.sites.path, "A file of sites.");
class Keys {
 public:
  using WordList = std::initializer_list<std::string_view>;

  /// A rule about several keys. It returns what is wrong, or nothing.
  struct Check {
    std::function<std::string()> fault;
    std::vector<Condition> conditions;
  };

  /// For bool, any number, std::string, Vec2, Vec3, Color and Box, and for a std::optional,
  /// std::vector or std::array of those. Numbers are always finite.
  template <typename T>
  KeyBuilder add(std::string_view name, T& option, std::string_view help) {
    return KeyBuilder(bind(name, option, {}, help));
  }

  /// For an enum, whose values from 0 up are named by `words`, or a std::string; or a
  /// std::optional or std::vector of either.
  template <typename T>
  KeyBuilder choice(std::string_view name, T& option, WordList words, std::string_view help) {
    return choice(name, option, to_words(words), help);
  }
  template <typename T>
  KeyBuilder choice(std::string_view name, T& option, const Words& words, std::string_view help) {
    KeyFacts& key = bind(name, option, words, help);
    key.type = KeyFacts::Type::word;
    return KeyBuilder(key);
  }

  /// Sets `given` when the value is exactly `word`.
  KeyBuilder word(std::string_view name, std::string_view word, bool& given, std::string_view help);

  /// A file, such as FromFile::path. It is stored ready to open: one that a recipe names is
  /// relative to that recipe.
  KeyBuilder path(std::string_view name, std::string& path, std::string_view help);

  /// A table for a struct or a std::optional of one, or an array of tables for a std::vector.
  /// `describe(Keys&, Struct&)` lists its keys.
  template <typename T, typename Describe>
  KeyBuilder table(std::string_view name, T& option, Describe describe, std::string_view help) {
    return KeyBuilder(bind_table(name, option, describe, help));
  }

  /// A table that switches something on, and so also takes `enabled = false`. `option` is a
  /// std::optional, or a struct with `bool enabled`; do not list that key.
  template <typename T, typename Describe>
  KeyBuilder switch_table(std::string_view name, T& option, Describe describe,
                          std::string_view help) {
    KeyFacts& key = bind_table(name, option, describe, help);
    key.switches = true;
    if constexpr (requires { option.enabled; }) {
      key.count = [&option] { return static_cast<std::size_t>(option.enabled); };
      key.resize = [&option](std::size_t count) { option.enabled = count > 0; };
    }
    return KeyBuilder(key);
  }

  /// Applies KeyBuilder::only_for to all the keys and checks that `add_keys` adds.
  void only_for(std::string_view selector, WordList words, const std::function<void()>& add_keys);

  /// Lets each key so far that takes a number or a vector take a list of two instead: the ends of a
  /// range. It is stored in the table `ranges` by the key's name, and the option gets its first
  /// end.
  void allow_ranges(Value& ranges);

  /// Runs once the whole table has been stored. A fault is reported with the table's line.
  void check(std::function<std::string()> fault);

  /// Notes a zone, so that its mesh is loaded with the recipe's other inputs.
  void note(Zone& zone) { zones_.push_back(&zone); }

  [[nodiscard]] const std::vector<Zone*>& zones() const { return zones_; }
  [[nodiscard]] const std::vector<KeyFacts>& all() const { return keys_; }
  [[nodiscard]] const std::vector<Check>& checks() const { return checks_; }

  /// The first of `conditions` that the options do not meet now, or nullptr.
  [[nodiscard]] const Condition* unmet(const std::vector<Condition>& conditions) const;

 private:
  static Words to_words(WordList words);
  KeyFacts& start(std::string_view name, std::string_view help);

  template <typename T>
  KeyFacts& bind(std::string_view name, T& option, const Words& words, std::string_view help) {
    KeyFacts& key = start(name, help);
    Binding<T>::shape(key);
    key.words = words;
    key.get = [&option, words] { return Binding<T>::get(option, words); };
    key.set = [&option, words](const Value& value) { Binding<T>::set(option, value, words); };
    return key;
  }

  template <typename T, typename Describe>
  KeyFacts& bind_table(std::string_view name, T& option, Describe describe, std::string_view help) {
    KeyFacts& key = start(name, help);
    key.type = KeyFacts::Type::table;
    if constexpr (requires { option.emplace_back(); }) {
      key.lengths.push_back(0);
      key.count = [&option] { return option.size(); };
      key.resize = [&option](std::size_t count) { option.resize(count); };
      key.describe = [&option, describe](std::size_t i, Keys& keys) { describe(keys, option[i]); };
    } else if constexpr (requires { option.has_value(); }) {
      key.count = [&option] { return static_cast<std::size_t>(option.has_value()); };
      key.resize = [&option](std::size_t count) {
        if (count == 0) option.reset();
        if (count > 0 && !option) option = typename T::value_type{};
      };
      key.describe = [&option, describe](std::size_t, Keys& keys) {
        if (option) describe(keys, *option);
      };
    } else {
      key.count = [] { return std::size_t{1}; };
      key.resize = [](std::size_t) {};
      key.describe = [&option, describe](std::size_t, Keys& keys) { describe(keys, option); };
    }
    return key;
  }

  std::vector<KeyFacts> keys_;
  std::vector<Check> checks_;
  std::vector<Zone*> zones_;
  std::vector<Condition> scope_;
};

/// Adds `box`, `sphere` and `mesh`, of which exactly one must be given. Call it among other keys,
/// or pass it to Keys::table.
void zone_keys(Keys& keys, Zone& zone);

}  // namespace shatter
