#include "recipe/toml_text.h"

#include <algorithm>

#include "base/text.h"
#include "recipe/document.h"

namespace shatter {
namespace {

using TomlForm = TomlEntry::Form;
using PathSteps = std::span<const std::string>;

bool is_under(PathSteps path, PathSteps above) {
  return path.size() >= above.size() && std::ranges::equal(path.first(above.size()), above);
}

/// As a header or a dotted key spells it, without the numbers of items.
std::string dotted(PathSteps path) {
  std::string key;
  for (const std::string& step : path) {
    if (!std::ranges::all_of(step, is_digit)) key = joined_key(key, step);
  }
  return key;
}

std::string spelt(const Value& value) { return value == Value::table() ? "{}" : to_toml(value); }

bool holds_tables(const Value& value) {
  return value.is(Value::Kind::list) && !value.items().empty() &&
         std::ranges::all_of(value.items(),
                             [](const Value& item) { return item.is(Value::Kind::table); });
}

std::string section(const std::string& header, const Value& table) {
  std::string lines = "\n" + header + "\n";
  for (const auto& [name, member] : table.members()) lines += name + " = " + spelt(member) + "\n";
  return lines;
}

}  // namespace

TomlText::TomlText(std::string text)
    : text_(std::move(text)),
      line_break_(text_.find("\r\n") == std::string::npos ? "\n" : "\r\n"),
      entries_(toml_layout(text_)) {}

bool TomlText::replace(const KeyPath& path, const Value& value) {
  const TomlEntry* entry = entry_at(path);
  if (entry == nullptr || entry->form == TomlForm::header) return false;
  splice(entry->value, entry->end, spelt(value));
  return true;
}

void TomlText::insert(const KeyPath& path, const Value& value) {
  const Steps above = Steps(path).first(path.size() - 1);
  const bool is_item = std::ranges::all_of(path.back(), is_digit);
  const TomlEntry* holder = entry_at(above);
  const auto pair = [&](std::size_t depth) {
    return dotted(Steps(path).subspan(depth)) + " = " + spelt(value);
  };
  if (holder != nullptr && holder->form != TomlForm::header) {
    return add_inside(*holder, is_item ? spelt(value) : pair(above.size()));
  }
  if (is_item) return add_lines(end_of_tables(above), section("[[" + dotted(path) + "]]", value));
  if (above.empty() && value.is(Value::Kind::table)) {
    return add_lines(text_.size(), section("[" + path[0] + "]", value));
  }
  if (above.empty() && holds_tables(value)) {
    for (const Value& item : value.items()) {
      add_lines(text_.size(), section("[[" + path[0] + "]]", item));
    }
    return;
  }

  // It follows the last key of its table, and is spelt from the same place.
  const TomlEntry* last = holder;
  for (const TomlEntry& entry : entries_) {
    if (entry.form != TomlForm::header && entry.depth <= above.size() &&
        is_under(entry.path, above)) {
      last = &entry;
    }
  }
  if (last != nullptr && last->form == TomlForm::member) {
    splice(last->end, last->end, ", " + pair(last->depth));
  } else if (last != nullptr) {
    add_lines(line_end(last->end), pair(last == holder ? above.size() : last->depth) + "\n");
  } else if (above.empty()) {
    add_top_line(pair(0));
  } else {  // Only the tables below it have headers so far.
    add_lines(end_of_tables(above),
              section("[" + dotted(above) + "]", Value::table({{path.back(), value}})));
  }
}

void TomlText::remove(const KeyPath& path) {
  // From the end, so that the places of the others still hold.
  std::vector<TomlEntry> outermost;
  for (const TomlEntry& entry : entries_) {
    if (!is_under(entry.path, path)) continue;
    if (outermost.empty() || entry.begin >= outermost.back().end) outermost.push_back(entry);
  }
  std::ranges::reverse(outermost);
  for (const TomlEntry& entry : outermost) {
    remove_entry(entry, entry.path == path && entry.form == TomlForm::line);
  }
}

bool TomlText::make_list(const KeyPath& path) {
  const TomlEntry* entry = entry_at(path);
  if (entry == nullptr) return false;
  splice(entry->value, entry->end,
         "[" + text_.substr(entry->value, entry->end - entry->value) + "]");
  return true;
}

const TomlEntry* TomlText::entry_at(Steps path) const {
  const auto found = std::ranges::find_if(
      entries_, [&](const TomlEntry& entry) { return std::ranges::equal(entry.path, path); });
  return found == entries_.end() ? nullptr : &*found;
}

/// Of what a table or a list holds itself.
const TomlEntry* TomlText::last_under(Steps path) const {
  const TomlEntry* last = nullptr;
  for (const TomlEntry& entry : entries_) {
    if (entry.depth == path.size() && is_under(entry.path, path)) last = &entry;
  }
  return last;
}

std::size_t TomlText::line_end(std::size_t at) const {
  return std::min(text_.find('\n', at), text_.size() - 1) + 1;
}

std::size_t TomlText::end_of_tables(Steps path) const {
  std::size_t end = 0;
  for (const TomlEntry& entry : entries_) {
    if (is_under(entry.path, path)) end = std::max(end, entry.end);
  }
  return line_end(end);
}

void TomlText::splice(std::size_t begin, std::size_t end, std::string_view text) {
  text_.replace(begin, end - begin, text);
  entries_ = toml_layout(text_);
}

void TomlText::add_lines(std::size_t at, const std::string& lines) {
  std::string added = at > 0 && text_[at - 1] != '\n' ? line_break_ : "";
  for (const char c : lines) added += c == '\n' ? line_break_ : std::string{c};
  splice(at, at, added);
}

void TomlText::add_inside(const TomlEntry& holder, const std::string& text) {
  if (const TomlEntry* last = last_under(holder.path)) {
    splice(last->end, last->end, ", " + text);
  } else if (text_[holder.value] == '{') {
    splice(holder.value, holder.end, "{ " + text + " }");
  } else {
    splice(holder.value + 1, holder.value + 1, text);
  }
}

/// Into a recipe that has only tables. The comments at its top may be the first one's.
void TomlText::add_top_line(const std::string& line) {
  const std::size_t start = text_.starts_with("\xef\xbb\xbf") ? 3 : 0;
  splice(start, start, line + line_break_);
}

void TomlText::remove_entry(const TomlEntry& entry, bool keeps_comment) {
  const auto after_blanks = [&](std::size_t at) {
    return std::min(text_.find_first_not_of(" \t", at), text_.size());
  };
  const auto before_blanks = [&](std::size_t at) {
    while (at > 0 && (text_[at - 1] == ' ' || text_[at - 1] == '\t')) --at;
    return at;
  };
  const std::size_t next = after_blanks(entry.end);
  std::size_t begin = before_blanks(entry.begin);
  if (entry.form == TomlForm::member || entry.form == TomlForm::item) {
    if (text_[next] == ',') return splice(entry.begin, after_blanks(next + 1), "");
    std::size_t comma = next;  // It may begin a later line.
    while (is_space(text_[comma]) || text_[comma] == '#') {
      comma = text_[comma] == '#' ? line_end(comma) : comma + 1;
    }
    if (text_[comma] == ',') {
      text_.erase(comma, 1);
      return splice(entry.begin, entry.end, "");
    }
    return splice(begin > 0 && text_[begin - 1] == ',' ? begin - 1 : begin, entry.end, "");
  }
  if (keeps_comment && text_[next] == '#') return splice(entry.begin, next, "");
  if (entry.form == TomlForm::header &&
      text_.substr(0, begin).ends_with(line_break_ + line_break_)) {
    begin -= line_break_.size();
  }
  splice(begin, line_end(entry.end), "");
}

}  // namespace shatter
