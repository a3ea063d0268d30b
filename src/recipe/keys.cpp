#include "recipe/keys.h"

#include <algorithm>

namespace shatter {

KeyBuilder KeyBuilder::unit(std::string_view unit) {
  facts_->unit = unit;
  return *this;
}

KeyBuilder KeyBuilder::range(double min, double max) { return at_least(min).at_most(max); }

KeyBuilder KeyBuilder::at_least(double min) {
  facts_->min = min;
  return *this;
}

KeyBuilder KeyBuilder::above(double min) {
  facts_->min_excluded = true;
  return at_least(min);
}

KeyBuilder KeyBuilder::at_most(double max) {
  facts_->max = max;
  return *this;
}

KeyBuilder KeyBuilder::nonzero() {
  facts_->nonzero = true;
  return *this;
}

KeyBuilder KeyBuilder::required() {
  facts_->required = true;
  return *this;
}

KeyBuilder KeyBuilder::by_default(std::string_view text) {
  facts_->default_text = text;
  return *this;
}

KeyBuilder KeyBuilder::flag(std::string_view flag, std::string_view value) {
  facts_->flag = flag;
  facts_->flag_value = value;
  return *this;
}

KeyBuilder KeyBuilder::only_for(std::string_view selector,
                                std::initializer_list<std::string_view> words) {
  facts_->conditions.push_back({std::string(selector), Words(words.begin(), words.end())});
  return *this;
}

KeyBuilder KeyBuilder::then(std::function<void()> action) {
  facts_->then = std::move(action);
  return *this;
}

KeyBuilder KeyBuilder::shorthand(std::string_view key) {
  facts_->shorthand = key;
  return *this;
}

KeyBuilder KeyBuilder::like(std::string_view table) {
  facts_->like = table;
  return *this;
}

KeyBuilder Keys::word(std::string_view name, std::string_view word, bool& given,
                      std::string_view help) {
  KeyFacts& key = start(name, help);
  key.type = KeyFacts::Type::word;
  key.words.emplace_back(word);
  key.get = [&given, text = std::string(word)] { return given ? Value(text) : Value(); };
  key.set = [&given](const Value&) { given = true; };
  return KeyBuilder(key);
}

KeyBuilder Keys::path(std::string_view name, std::string& path, std::string_view help) {
  KeyFacts& key = bind(name, path, {}, help);
  key.type = KeyFacts::Type::path;
  return KeyBuilder(key);
}

void Keys::only_for(std::string_view selector, WordList words,
                    const std::function<void()>& add_keys) {
  scope_.push_back({std::string(selector), to_words(words)});
  add_keys();
  scope_.pop_back();
}

void Keys::allow_ranges(Value& ranges) {
  for (std::size_t i = 0, count = keys_.size(); i < count; ++i) {
    if (keys_[i].type != KeyFacts::Type::number) continue;
    KeyFacts range = keys_[i];
    range.is_range = true;
    range.help = "A range that each variant draws from.";
    range.lengths.insert(range.lengths.begin(), 2);
    range.default_text = range.flag = "";
    range.required = false;
    range.get = [&ranges, name = range.name] {
      const Value* ends = ranges.find(name);
      return ends != nullptr ? *ends : Value();
    };
    range.set = [&ranges, name = range.name, set_option = keys_[i].set](const Value& ends) {
      ranges[name] = ends;
      set_option(ends.at(std::size_t{0}));
    };
    keys_.push_back(std::move(range));
  }
}

void Keys::check(std::function<std::string()> fault) {
  checks_.push_back({std::move(fault), scope_});
}

const Condition* Keys::unmet(const std::vector<Condition>& conditions) const {
  for (const Condition& condition : conditions) {
    const bool met = std::ranges::any_of(keys_, [&](const KeyFacts& key) {
      if (key.name != condition.selector || key.type != KeyFacts::Type::word) return false;
      if (&key.conditions == &conditions || unmet(key.conditions) != nullptr) return false;
      const Value chosen = key.get();
      return chosen.is(Value::Kind::text) && std::ranges::count(condition.words, chosen.text()) > 0;
    });
    if (!met) return &condition;
  }
  return nullptr;
}

Words Keys::to_words(WordList words) { return {words.begin(), words.end()}; }

KeyFacts& Keys::start(std::string_view name, std::string_view help) {
  KeyFacts& key = keys_.emplace_back();
  key.name = name;
  key.help = help;
  key.conditions = scope_;
  return key;
}

}  // namespace shatter
