#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"

namespace shatter {

class Keys;

using Words = std::vector<std::string>;

/// Limits a key or a check to the tables whose `selector` key is one of `words`.
struct Condition {
  std::string selector;
  Words words;
};

/// Everything that is known about one recipe key, and the way to the option that it sets.
struct KeyFacts {
  enum class Type { boolean, integer, number, text, path, word, table };

  /// No number in a recipe is larger, so that products of a few of them stay finite.
  static constexpr double huge = 1e15;

  std::string name, help, unit;
  Type type = Type::number;

  /// The lengths of the lists around the values, outermost first; 0 is any length. A point has {3}.
  std::vector<std::size_t> lengths;

  Words words;  ///< For Type::word.
  double min = -huge, max = huge;
  bool min_excluded = false;
  bool nonzero = false;
  bool required = false;
  bool is_range = false;  ///< It takes two values of the earlier key of its name.
  std::string default_text;
  std::string flag, flag_value;
  std::vector<Condition> conditions;
  std::function<void()> then;

  /// For values. `get` gives null for an option that is not set.
  std::function<Value()> get;
  std::function<void(const Value&)> set;

  /// For tables: how many there are, a way to change that, and the keys of each.
  std::function<std::size_t()> count;
  std::function<void(std::size_t)> resize;
  std::function<void(std::size_t, Keys&)> describe;
  bool switches = false;  ///< It takes `enabled`.
  std::string shorthand;
  std::string like;  ///< The top-level table whose keys it repeats.
};

/// Refines the key that was just added.
class KeyBuilder {
 public:
  explicit KeyBuilder(KeyFacts& facts) : facts_(&facts) {}

  KeyBuilder unit(std::string_view unit);

  /// Bounds for each number in the value.
  KeyBuilder range(double min, double max);
  KeyBuilder at_least(double min);
  KeyBuilder above(double min);  ///< Excludes `min` itself.
  KeyBuilder at_most(double max);

  /// Refuses a vector of zeros.
  KeyBuilder nonzero();

  KeyBuilder required();

  /// Says what leaving the key out means, where the option's initial value does not.
  KeyBuilder by_default(std::string_view text);

  /// A flag such as "--frames" that sets this key, in the first table of an array. `value` names
  /// its argument in the help.
  KeyBuilder flag(std::string_view flag, std::string_view value = "");

  /// Giving the key is an error unless the choice `selector`, added before it, is one of `words`.
  KeyBuilder only_for(std::string_view selector, std::initializer_list<std::string_view> words);

  /// Runs once the key has been given and stored, before the keys that were added after it.
  KeyBuilder then(std::function<void()> action);

  /// For a table: `name = "text"` stands for `name = { key = "text" }`.
  KeyBuilder shorthand(std::string_view key);

  /// For a table with the keys of the top-level `table`: it has no flags, and the manual refers to
  /// that one.
  KeyBuilder like(std::string_view table);

 private:
  KeyFacts* facts_;
};

}  // namespace shatter
