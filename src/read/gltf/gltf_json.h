#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/value.h"

namespace shatter {

// Lenient look-ups in a glTF file's JSON: what is missing, or of the wrong kind, has its default.

/// Null if there is no such member.
[[nodiscard]] inline const Value& member_of(const Value& json, std::string_view key) {
  static const Value nothing;
  const Value* member = json.find(key);
  return member != nullptr ? *member : nothing;
}

[[nodiscard]] inline const Value& extension_in(const Value& json, std::string_view name) {
  return member_of(member_of(json, "extensions"), name);
}

[[nodiscard]] inline std::span<const Value> items_in(const Value& json, std::string_view key) {
  const Value& list = member_of(json, key);
  return list.is(Value::Kind::list) ? list.items() : std::span<const Value>();
}

[[nodiscard]] inline std::span<const Value::Member> members_in(const Value& json,
                                                               std::string_view key) {
  const Value& table = member_of(json, key);
  return table.is(Value::Kind::table) ? table.members() : std::span<const Value::Member>();
}

[[nodiscard]] inline double number_in(const Value& json, std::string_view key, double usual) {
  const Value& number = member_of(json, key);
  return number.is_numeric() ? number.number() : usual;
}

/// Item `index` of a list of numbers.
[[nodiscard]] inline double number_in(const Value& json, std::string_view key, std::size_t index,
                                      double usual) {
  const std::span<const Value> items = items_in(json, key);
  return index < items.size() && items[index].is_numeric() ? items[index].number() : usual;
}

[[nodiscard]] inline std::string_view text_in(const Value& json, std::string_view key) {
  const Value& text = member_of(json, key);
  return text.is(Value::Kind::text) ? std::string_view(text.text()) : std::string_view();
}

/// More than any index or length in a file can be, and small enough to add to another.
inline constexpr std::size_t no_gltf_size = std::size_t{1} << (sizeof(std::size_t) < 8 ? 31 : 52);

/// An index, an offset or a count; no_gltf_size if it is none.
[[nodiscard]] inline std::size_t as_size(const Value& number) {
  const bool fits = number.is_numeric() && number.number() >= 0 && number.number() < 0x1p52;
  return fits ? static_cast<std::size_t>(number.number()) : no_gltf_size;
}

[[nodiscard]] inline std::size_t size_in(const Value& json, std::string_view key,
                                         std::size_t usual = no_gltf_size) {
  const Value* number = json.find(key);
  return number != nullptr ? as_size(*number) : usual;
}

/// Item `index` of one of the file's lists; null if there is none.
[[nodiscard]] inline const Value& item_of(const Value& json, std::string_view list,
                                          std::size_t index) {
  static const Value nothing;
  const std::span<const Value> items = items_in(json, list);
  return index < items.size() ? items[index] : nothing;
}

}  // namespace shatter
