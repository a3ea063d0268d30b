#pragma once

#include <array>
#include <limits>
#include <optional>
#include <type_traits>

#include "geometry/box.h"
#include "recipe/key.h"

namespace shatter {

/// Ties options of type T to recipe values. `shape` fills in the key's type, `get` reads the option
/// and `set` stores a value that has passed the key's checks.
template <typename T>
struct Binding;

template <typename T>
requires std::is_arithmetic_v<T>
struct Binding<T> {
  static void shape(KeyFacts& key) {
    key.type = std::is_same_v<T, bool> ? KeyFacts::Type::boolean
               : std::is_integral_v<T> ? KeyFacts::Type::integer
                                       : KeyFacts::Type::number;
    if constexpr (std::is_integral_v<T>) {
      key.min = std::fmax(key.min, static_cast<double>(std::numeric_limits<T>::min()));
      key.max = std::fmin(key.max, static_cast<double>(std::numeric_limits<T>::max()));
    }
  }
  static Value get(T option, const Words& /*words*/) { return option; }
  static void set(T& option, const Value& value, const Words& /*words*/) {
    if constexpr (std::is_same_v<T, bool>) {
      option = value.boolean();
    } else if constexpr (std::is_integral_v<T>) {
      option = static_cast<T>(value.integer());
    } else {
      option = static_cast<T>(value.number());
    }
  }
};

template <typename T>
requires std::is_enum_v<T>
struct Binding<T> {
  static void shape(KeyFacts& key) { key.type = KeyFacts::Type::word; }
  static Value get(T option, const Words& words) {
    const auto index = static_cast<std::size_t>(option);
    return index < words.size() ? Value(words[index]) : Value();
  }
  static void set(T& option, const Value& value, const Words& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == value.text()) option = static_cast<T>(i);
    }
  }
};

template <>
struct Binding<std::string> {
  static void shape(KeyFacts& key) { key.type = KeyFacts::Type::text; }
  static Value get(const std::string& option, const Words& /*words*/) {
    return option.empty() ? Value() : Value(option);
  }
  static void set(std::string& option, const Value& value, const Words& /*words*/) {
    option = value.text();
  }
};

/// Vec2, Vec3 and their single-precision forms.
template <typename T>
requires requires(T point) { point.x; }
struct Binding<T> {
  static constexpr bool has_z = requires(T point) { point.z; };

  static void shape(KeyFacts& key) { key.lengths.push_back(has_z ? 3 : 2); }
  static Value get(const T& option, const Words& /*words*/) { return option; }
  static void set(T& option, const Value& value, const Words& /*words*/) {
    using Number = decltype(option.x);
    option.x = static_cast<Number>(value.at(0).number());
    option.y = static_cast<Number>(value.at(1).number());
    if constexpr (has_z) option.z = static_cast<Number>(value.at(2).number());
  }
};

/// Color, as red, green and blue.
template <typename T>
requires requires(T color) { color.r; }
struct Binding<T> {
  static void shape(KeyFacts& key) {
    key.lengths.push_back(3);
    key.min = 0;
    key.max = 1;
  }
  static Value get(const T& option, const Words& /*words*/) {
    return Value::list({option.r, option.g, option.b});
  }
  static void set(T& option, const Value& value, const Words& /*words*/) {
    option.r = static_cast<float>(value.at(0).number());
    option.g = static_cast<float>(value.at(1).number());
    option.b = static_cast<float>(value.at(2).number());
  }
};

template <>
struct Binding<Box> {
  static void shape(KeyFacts& key) {
    key.lengths.push_back(2);
    key.lengths.push_back(3);
  }
  static Value get(const Box& option, const Words& /*words*/) {
    return Value::list({option.min, option.max});
  }
  static void set(Box& option, const Value& value, const Words& words) {
    Binding<Vec3>::set(option.min, value.at(0), words);
    Binding<Vec3>::set(option.max, value.at(1), words);
  }
};

template <typename T>
struct Binding<std::optional<T>> {
  static void shape(KeyFacts& key) { Binding<T>::shape(key); }
  static Value get(const std::optional<T>& option, const Words& words) {
    return option ? Binding<T>::get(*option, words) : Value();
  }
  static void set(std::optional<T>& option, const Value& value, const Words& words) {
    Binding<T>::set(option.emplace(), value, words);
  }
};

/// A std::vector, or with a `Length` a std::array.
template <typename List, std::size_t Length>
struct ListBinding {
  using Item = Binding<typename List::value_type>;

  static void shape(KeyFacts& key) {
    key.lengths.push_back(Length);
    Item::shape(key);
  }
  static Value get(const List& option, const Words& words) {
    Value list = Value::list();
    for (const auto& item : option) list.push_back(Item::get(item, words));
    return list;
  }
  static void set(List& option, const Value& value, const Words& words) {
    if constexpr (Length == 0) option.resize(value.items().size());
    for (std::size_t i = 0; i < option.size(); ++i) Item::set(option[i], value.at(i), words);
  }
};

template <typename T>
struct Binding<std::vector<T>> : ListBinding<std::vector<T>, 0> {};

template <typename T, std::size_t Length>
struct Binding<std::array<T, Length>> : ListBinding<std::array<T, Length>, Length> {};

}  // namespace shatter
