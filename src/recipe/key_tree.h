#pragma once

#include <functional>
#include <string>
#include <vector>

#include "recipe/keys.h"

namespace shatter {

/// A key with its default and the keys below it, apart from any options: the functions in `facts`
/// are empty.
struct KeyNode {
  KeyFacts facts;
  std::string path;  ///< Such as "fracture.0.shards".
  Value initial;     ///< Null if the option starts unset.
  std::vector<KeyNode> children;
};

using KeyTree = std::vector<KeyNode>;

/// Every key that `keys` can take. Its options must be at their defaults, and are left changed.
[[nodiscard]] KeyTree key_tree(const Keys& keys);

/// Visits each key, and then those below it unless they repeat a top-level table's.
void for_each_key(const KeyTree& tree, const std::function<void(const KeyNode&)>& visit);

/// Such as "`pattern = \"brick\"`", or nothing for a key that always applies.
[[nodiscard]] std::string conditions_text(const std::vector<Condition>& conditions);

/// The default in words or in TOML's notation, or nothing if there is none.
[[nodiscard]] std::string default_text(const KeyNode& key);

/// The options' values as a recipe: every key that applies and is set, with each path cut to its
/// base name.
[[nodiscard]] Value resolved_values(const Keys& keys);

/// Every zone in the options.
[[nodiscard]] std::vector<Zone*> zones_in(const Keys& keys);

/// Every file that the options name.
[[nodiscard]] std::vector<std::string> paths_in(const Keys& keys);

}  // namespace shatter
