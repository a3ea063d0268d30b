#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "recipe/key.h"

namespace shatter {

/// What `text` from the command line means for `key`. It is not checked yet.
[[nodiscard]] Value value_from_text(const KeyFacts& key, std::string_view text);

/// `value` in the form that the key stores, or nothing if the key does not take it.
[[nodiscard]] std::optional<Value> accepted(const KeyFacts& key, const Value& value);

/// What the key takes, such as "a whole number from 1 to 1000".
[[nodiscard]] std::string expectation(const KeyFacts& key);

/// Such as `"a", "b" or "c"`.
[[nodiscard]] std::string listed(const Words& words);

/// The one of `known` that is fewest edits from `word`.
[[nodiscard]] std::string nearest(std::string_view word, const Words& known);

}  // namespace shatter
