#include "recipe/given.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/paths.h"
#include "recipe/key_value.h"
#include "recipe/mend_toml.h"

namespace shatter {

Given::Given(const Document& document, const Overrides& overrides)
    : document_(&document), value_(document.root) {
  for (const Override& each : overrides) deeper_.push_back({each.key, &each});
}

Value Given::value_for(const KeyFacts& facts) const {
  return as_typed_ ? value_from_text(facts, value_.text()) : value_;
}

Given Given::with_value(Value value) const {
  Given given = *this;
  given.value_ = std::move(value);
  given.as_typed_ = false;
  return given;
}

Words Given::names() const {
  Words names;
  if (value_.is(Value::Kind::table)) {
    for (const auto& [name, member] : value_.members()) names.push_back(name);
  }
  for (Pending pending : deeper_) names.emplace_back(take_until(pending.rest, '.'));
  return names;
}

Given Given::member(const std::string& name) const {
  Given given = child(name, value_.find(name));
  for (Pending pending : deeper_) {
    if (take_until(pending.rest, '.') == name) given.take(pending.rest, pending.from);
  }
  return given;
}

std::vector<Given> Given::items() const {
  std::vector<Given> items;
  if (value_.is(Value::Kind::list)) {
    for (const Value& item : value_.items())
      items.push_back(child(std::to_string(items.size()), &item));
  } else if (has_value_) {
    items.push_back(*this);  // [name] for [[name]].
    items.back().deeper_.clear();
  }

  const std::size_t limit = items.size() + deeper_.size() + 1;
  for (Pending pending : deeper_) {
    const std::string_view head = take_until(pending.rest, '.');
    std::size_t index = 0;
    if (head.starts_with('<')) {
      index = first_of_type(items, head.substr(1, head.size() - 2));
    } else if (const auto number = parse_integer(head); number && *number >= 0) {
      index = static_cast<std::size_t>(*number);
    } else {
      fail(ErrorKind::request, "{}: {} is an array of tables, so pick one by number, as in {}.0.{}",
           pending.from->source, key_, key_, head);
    }
    while (items.size() <= std::min(index, limit)) {
      items.push_back(child(std::to_string(items.size()), nullptr));
    }
    items[std::min(index, limit)].take(pending.rest, pending.from);
  }

  // Only the first table may be left to its defaults.
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (items[i].exists()) continue;
    items.back().refuse(
        fmt::format("there is no {}.{}; tables are numbered from 0, without gaps", key_, i));
  }
  return items;
}

std::string Given::located(const std::string& path) const {
  if (from_ != nullptr || document_->path.empty()) return with_plain_separators(path);
  return path_beside(document_->path, unescaped_path(path));
}

void Given::refuse(const std::string& cause) const {
  const Override* blamed = !has_value_ && !deeper_.empty() ? deeper_.back().from : from_;
  if (blamed != nullptr) fail(ErrorKind::request, "{}: {}", blamed->source, cause);
  if (document_->path.empty()) throw Error(ErrorKind::request, cause);
  if (line_ == 0) fail(ErrorKind::request, "{}: {}", document_->path, cause);
  fail(ErrorKind::request, "{}, line {}: {}", document_->path, line_, cause);
}

Given Given::child(const std::string& name, const Value* value) const {
  Given given = *this;
  given.key_ = joined_key(key_, name);
  given.value_ = value != nullptr ? *value : Value();
  given.has_value_ = value != nullptr;
  given.as_typed_ = false;
  given.deeper_.clear();
  const auto line = document_->lines.find(given.key_);
  if (line != document_->lines.end()) given.line_ = line->second;
  return given;
}

void Given::take(std::string_view rest, const Override* from) {
  if (!rest.empty()) {
    deeper_.push_back({rest, from});
    return;
  }
  value_ = from->text;
  has_value_ = as_typed_ = true;
  from_ = from;
  deeper_.clear();
}

std::size_t Given::first_of_type(std::vector<Given>& items, std::string_view type) const {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Given table = items[i].with_value(items[i].value_for({.type = KeyFacts::Type::table}));
    const Value written = table.member("type").value_for({.type = KeyFacts::Type::word});
    if (!written.is(Value::Kind::text) || lower_case(written.text()) == type) return i;
  }
  Given added = child(std::to_string(items.size()), nullptr);
  added.value_ = Value::table({{"type", type}});
  items.push_back(std::move(added));
  return items.size() - 1;
}

Override parse_setting(std::string_view setting) {
  std::string_view text = setting;
  const std::string key(trimmed(take_until(text, '=')));
  if (setting.find('=') == std::string_view::npos || key.empty() || key.ends_with('.') ||
      key.find('<') != std::string::npos) {
    fail(ErrorKind::request, "--set takes KEY=VALUE, such as simulation.fps=30, not {}",
         excerpt(setting));
  }
  return {key, std::string(trimmed(text)), "--set " + key};
}

}  // namespace shatter
