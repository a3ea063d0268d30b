#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recipe/document.h"
#include "recipe/key.h"
#include "recipe/override.h"

namespace shatter {

/// All that a recipe and the command line together say about one key, and where they say it. The
/// document and the overrides must outlive it.
class Given {
 public:
  /// The top of a recipe.
  Given(const Document& document, const Overrides& overrides);

  [[nodiscard]] bool exists() const { return has_value_ || !deeper_.empty(); }
  [[nodiscard]] const std::string& key() const { return key_; }

  /// The value as `facts` would read it; null if only the keys below it are given.
  [[nodiscard]] Value value_for(const KeyFacts& facts) const;

  /// Whether the command line sets keys below this one.
  [[nodiscard]] bool has_overrides_below() const { return !deeper_.empty(); }

  /// The same key with another value, which is blamed on the same place.
  [[nodiscard]] Given with_value(Value value) const;

  /// For a table: the names that are given, and each of them.
  [[nodiscard]] Words names() const;
  [[nodiscard]] Given member(const std::string& name) const;

  /// For an array of tables.
  [[nodiscard]] std::vector<Given> items() const;

  /// A path that was given here, ready to open.
  [[nodiscard]] std::string located(const std::string& path) const;

  /// Throws a request error that begins with the flag, or with the file and line.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  /// An override on its way down, with the part of its key that is still to follow.
  struct Pending {
    std::string_view rest;
    const Override* from = nullptr;
  };

  [[nodiscard]] Given child(const std::string& name, const Value* value) const;
  void take(std::string_view rest, const Override* from);
  [[nodiscard]] std::size_t first_of_type(std::vector<Given>& items, std::string_view type) const;

  const Document* document_;
  std::string key_;
  std::size_t line_ = 0;
  Value value_;
  bool has_value_ = true;
  const Override* from_ = nullptr;  ///< Set when the value came from the command line.
  bool as_typed_ = false;           ///< The value is the override's text, not read yet.
  std::vector<Pending> deeper_;
};

}  // namespace shatter
