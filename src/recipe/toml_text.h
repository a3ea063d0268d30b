#pragma once

#include <span>
#include <string>

#include "base/value.h"
#include "recipe/toml_layout.h"

namespace shatter {

/// The text of a recipe, with ways to change one value that leave every other byte as it is.
class TomlText {
 public:
  explicit TomlText(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Writes over a value that has a place of its own. False for a table under a header, or of
  /// dotted keys, which has none.
  bool replace(const KeyPath& path, const Value& value);

  /// Adds a key to a table that is there, or an item to the end of a list.
  void insert(const KeyPath& path, const Value& value);

  /// Takes out a key or an item, and all below it.
  void remove(const KeyPath& path);

  /// Makes a lone table the first of an array of tables. False if it is made of dotted keys.
  bool make_list(const KeyPath& path);

 private:
  using Steps = std::span<const std::string>;

  [[nodiscard]] const TomlEntry* entry_at(Steps path) const;
  [[nodiscard]] const TomlEntry* last_under(Steps path) const;
  [[nodiscard]] std::size_t line_end(std::size_t at) const;
  [[nodiscard]] std::size_t end_of_tables(Steps path) const;
  void splice(std::size_t begin, std::size_t end, std::string_view text);
  void add_lines(std::size_t at, const std::string& lines);
  void add_inside(const TomlEntry& holder, const std::string& text);
  void add_top_line(const std::string& line);
  void remove_entry(const TomlEntry& entry, bool keeps_comment);

  std::string text_;
  std::string line_break_;
  std::vector<TomlEntry> entries_;
};

}  // namespace shatter
