#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/value.h"

namespace shatter {

/// A recipe as it was written, before any key is checked.
struct Document {
  std::string path;  ///< Empty if no file holds it.
  Value root = Value::table();
  std::map<std::string, std::size_t, std::less<>> lines;  ///< By key, such as "fracture.0.shards".
};

/// Throws a request error with the line if `text`, once mended, is not TOML.
[[nodiscard]] Document parse_document(std::string_view text, const std::string& path);

/// One value in TOML's notation, or nothing if `text` is not one.
[[nodiscard]] std::optional<Value> parse_toml_value(std::string_view text);

/// A value in TOML's notation, on one line.
[[nodiscard]] std::string to_toml(const Value& value);

/// "simulation.fps" from "simulation" and "fps".
[[nodiscard]] std::string joined_key(std::string_view table, std::string_view name);

}  // namespace shatter
