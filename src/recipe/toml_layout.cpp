#include "recipe/toml_layout.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace shatter {
namespace {

class LayoutScanner {
 public:
  explicit LayoutScanner(std::string_view text) : text_(text) {}

  std::vector<TomlEntry> scan() {
    if (text_.starts_with("\xef\xbb\xbf")) at_ = 3;
    KeyPath table;
    while (skip_gaps()) {
      if (peek() == '[') {
        table = scan_header();
      } else {
        scan_pair(TomlEntry::Form::line, table);
      }
      skip_to("\n");
    }
    return std::move(entries_);
  }

 private:
  /// No recipe is nested nearly so deep, and the parser refuses one that is.
  static constexpr std::size_t deepest = 600;

  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void step(std::size_t count = 1) { at_ = std::min(at_ + count, text_.size()); }
  void skip_to(std::string_view stops) {
    at_ = std::min(text_.find_first_of(stops, at_), text_.size());
  }
  void skip_blanks() {
    while (peek() == ' ' || peek() == '\t') step();
  }

  /// Passes spaces, line ends and comments, and tells whether anything is left.
  bool skip_gaps() {
    while (is_space(peek()) || peek() == '#') peek() == '#' ? skip_to("\n") : step();
    return at_ < text_.size();
  }

  void skip_string() {
    const char mark = peek();
    const std::string triple(3, mark);
    const std::string quote = text_.substr(at_).starts_with(triple) ? triple : std::string{mark};
    step(quote.size());
    while (at_ < text_.size() && !text_.substr(at_).starts_with(quote)) {
      step(mark == '"' && peek() == '\\' ? 2 : 1);
    }
    step(quote.size());
    while (quote == triple && peek() == mark) step();
  }

  KeyPath scan_key() {
    KeyPath key;
    for (;; step()) {
      skip_blanks();
      const std::size_t start = at_;
      const bool quoted = peek() == '"' || peek() == '\'';
      quoted ? skip_string() : skip_to(".=] \t\n");
      std::string_view name = text_.substr(start, at_ - start);
      if (quoted && name.size() >= 2) name = name.substr(1, name.size() - 2);
      key.emplace_back(name);
      skip_blanks();
      if (peek() != '.') return key;
    }
  }

  KeyPath scan_header() {
    TomlEntry entry{.form = TomlEntry::Form::header, .begin = at_, .value = at_};
    const bool adds_item = text_.substr(at_).starts_with("[[");
    step(adds_item ? 2 : 1);
    const KeyPath key = scan_key();
    for (const std::string& name : key) {
      entry.path.push_back(name);
      if (adds_item && &name == &key.back()) ++lengths_[entry.path];
      const auto list = lengths_.find(entry.path);
      if (list != lengths_.end()) entry.path.push_back(std::to_string(list->second - 1));
    }
    step(adds_item ? 2 : 1);
    entry.end = at_;
    entries_.push_back(entry);
    return entry.path;
  }

  void scan_pair(TomlEntry::Form form, const KeyPath& table) {
    TomlEntry entry{form, table, table.size(), at_};
    for (std::string& name : scan_key()) entry.path.push_back(std::move(name));
    step();
    skip_blanks();
    scan_value(std::move(entry));
  }

  void scan_value(TomlEntry entry) {
    const std::size_t slot = entries_.size();
    entry.value = at_;
    entries_.push_back(entry);
    if (peek() == '"' || peek() == '\'') {
      skip_string();
    } else if ((peek() == '[' || peek() == '{') && entry.path.size() < deepest) {
      scan_inside(entry.path);
    } else {
      skip_to(entry.form == TomlEntry::Form::line ? "#\n" : "#\n,]}");
      while (at_ > entry.value && is_space(text_[at_ - 1])) --at_;
    }
    entries_[slot].end = at_;
  }

  void scan_inside(const KeyPath& path) {
    const bool is_list = peek() == '[';
    step();
    for (std::size_t index = 0; skip_gaps() && peek() != ']' && peek() != '}';) {
      if (peek() == ',') {
        step();
      } else if (is_list) {
        TomlEntry item{TomlEntry::Form::item, path, path.size(), at_};
        item.path.push_back(std::to_string(index++));
        scan_value(std::move(item));
      } else {
        scan_pair(TomlEntry::Form::member, path);
      }
    }
    step();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<TomlEntry> entries_;
  std::map<KeyPath, std::size_t> lengths_;  ///< Of each array of tables, so far.
};

}  // namespace

std::vector<TomlEntry> toml_layout(std::string_view text) { return LayoutScanner(text).scan(); }

}  // namespace shatter
