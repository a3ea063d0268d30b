#include "recipe/edit_recipe.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "recipe/document.h"
#include "recipe/key_value.h"
#include "recipe/mend_toml.h"
#include "recipe/recipe_keys.h"
#include "recipe/toml_text.h"

namespace shatter {
namespace {

constexpr std::size_t most_key_steps = 32;

bool is_item_number(const std::string& step) { return std::ranges::all_of(step, is_digit); }

KeyPath steps_of(std::string_view key) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
  KeyPath path;
  for (std::string_view rest = key; !rest.empty();) path.emplace_back(take_until(rest, '.'));
  const bool is_plain = std::ranges::all_of(path, [&](const std::string& step) {
    return !step.empty() && step.find_first_not_of(letters) == std::string::npos;
  });
  if (!is_plain || path.empty() || path.size() > most_key_steps || is_item_number(path[0])) {
    fail(ErrorKind::request, "{} is not a key such as force.0.speed", excerpt(key));
  }
  return path;
}

/// Each key of the tables that has this path.
std::vector<const KeyFacts*> facts_at(const KeyPath& path) {
  std::vector<const KeyTree*> tables{&recipe_key_tree()};
  std::vector<const KeyFacts*> found;
  for (const std::string& step : path) {
    if (is_item_number(step)) continue;
    found.clear();
    for (const KeyTree* table : std::exchange(tables, {})) {
      for (const KeyNode& node : *table) {
        if (node.facts.name != step) continue;
        found.push_back(&node.facts);
        tables.push_back(&node.children);
      }
    }
  }
  return found;
}

std::string shorthand_at(const KeyPath& path) {
  const std::vector<const KeyFacts*> found = facts_at(path);
  return found.empty() ? "" : found.front()->shorthand;
}

const Value* child_of(const Value& holder, const std::string& step) {
  if (!holder.is(Value::Kind::list)) return holder.find(step);
  const auto index = static_cast<std::size_t>(parse_integer(step).value_or(-1));
  return index < holder.items().size() ? &holder.at(index) : nullptr;
}

/// Whatever the order of a table's keys, and whether a whole number has a point.
bool says_the_same(const Value& a, const Value& b) {
  if (a.kind() != b.kind()) return a.is_numeric() && b.is_numeric() && a.number() == b.number();
  if (a.is(Value::Kind::list)) return std::ranges::equal(a.items(), b.items(), says_the_same);
  if (!a.is(Value::Kind::table)) return a == b;
  return a.members().size() == b.members().size() &&
         std::ranges::all_of(a.members(), [&](const Value::Member& member) {
           const Value* other = b.find(member.first);
           return other != nullptr && says_the_same(member.second, *other);
         });
}

KeyPath with_step(KeyPath path, std::string step) {
  path.push_back(std::move(step));
  return path;
}

/// Makes an edit in steps that TomlText can take, and reads the text again after each.
class RecipeEditor {
 public:
  RecipeEditor(std::string bytes, std::string file)
      : text_(std::move(bytes)), file_(std::move(file)), root_(read()) {}

  [[nodiscard]] const std::string& text() const { return text_.text(); }

  void set(KeyPath path, const Value& value) {
    KeyPath reached;
    const Value* holder = &root_;
    while (reached.size() < path.size()) {
      const std::string step = path[reached.size()];
      const bool is_table = holder->is(Value::Kind::table);
      if (is_table && step == "0") {  // [name] stands for one [[name]].
        path.erase(path.begin() + std::ssize(reached));
        continue;
      }
      if (is_table ? is_item_number(step) : !holder->is(Value::Kind::list)) {
        if (step == shorthand_at(reached)) return set(reached, value);
        if (value.is_null() && step != "enabled") return;
        write_out(reached, Value(*holder));
        return set(std::move(path), value);
      }
      const Value* child = child_of(*holder, step);
      if (child == nullptr) return add(path, reached.size(), *holder, value);
      holder = child;
      reached.push_back(step);
    }
    value.is_null() ? remove(path) : change(path, Value(*holder), value);
  }

 private:
  [[nodiscard]] Value read() const { return parse_document(decode_text(text()), file_).root; }

  [[nodiscard]] const Value* value_at(const KeyPath& path) const {
    const Value* value = &root_;
    for (const std::string& step : path) value = value ? child_of(*value, step) : nullptr;
    return value;
  }

  void confirm(const KeyPath& path, const Value& value) {
    root_ = read();
    const Value* written = value_at(path);
    if (written == nullptr || !says_the_same(*written, value)) {
      fail(ErrorKind::request, "{}: cannot write {} there; edit the text", file_, path.back());
    }
  }

  /// Turns a short form into the table, or the list of tables, that it stands for.
  void write_out(const KeyPath& path, const Value& written) {
    if (written.is(Value::Kind::table)) {
      if (text_.make_list(path)) return confirm(path, Value::list({written}));
      return rewrite(path, Value::list({written}));
    }
    const std::string key = written.is(Value::Kind::boolean) ? "enabled" : shorthand_at(path);
    rewrite(path, key.empty() || written == Value(true) ? Value::table()
                                                        : Value::table({{key, written}}));
  }

  void rewrite(const KeyPath& path, const Value& value) {
    if (text_.replace(path, value)) return confirm(path, value);
    remove(path);
    set(path, value);
  }

  void add(KeyPath path, std::size_t known, const Value& holder, Value value) {
    if (value.is_null()) return;
    const auto refuse_gap = [&](std::size_t step, std::size_t count) {
      if (path[step] == std::to_string(count)) return;
      fail(ErrorKind::request, "{} has no item {}", path[step - 1], path[step]);
    };
    if (holder.is(Value::Kind::list)) refuse_gap(known, holder.items().size());
    while (path.size() > known + 1) {
      if (is_item_number(path.back())) refuse_gap(path.size() - 1, 0);
      const std::string step = path.back();
      path.pop_back();
      if (step == shorthand_at(path)) continue;
      value = is_item_number(step) ? Value::list({value}) : Value::table({{step, value}});
    }
    text_.insert(path, value);
    confirm(path, value);
  }

  void remove(const KeyPath& path) {
    text_.remove(path);
    root_ = read();
    // A table of dotted keys goes with its last one, which would switch it off.
    const KeyPath table(path.begin(), path.end() - 1);
    if (!is_item_number(path.back()) && value_at(table) == nullptr) set(table, Value::table());
  }

  /// Changes only the numbers and keys that differ.
  void change(const KeyPath& path, const Value& old, const Value& value) {
    if (says_the_same(old, value)) return;
    if (old.is(Value::Kind::table) && value.is(Value::Kind::table)) {
      for (const auto& [name, member] : value.members()) set(with_step(path, name), member);
      for (const auto& [name, member] : old.members()) {
        if (value.find(name) == nullptr) remove(with_step(path, name));
      }
    } else if (old.is(Value::Kind::list) && value.is(Value::Kind::list) &&
               old.items().size() == value.items().size()) {
      for (std::size_t i = 0; i < old.items().size(); ++i) {
        change(with_step(path, std::to_string(i)), old.at(i), value.at(i));
      }
    } else if (!old.is(Value::Kind::list) || !value.is(Value::Kind::list) ||
               !resize(path, old.items(), value.items())) {
      rewrite(path, value);
    }
  }

  /// Takes out items and adds others at the end, so that those which stay keep their comments.
  /// Does nothing, and is false, if none would stay.
  bool resize(const KeyPath& path, const Value::List& old, const Value::List& items) {
    std::vector<std::size_t> dropped;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (kept < items.size() && says_the_same(old[i], items[kept])) {
        ++kept;
      } else {
        dropped.push_back(i);
      }
    }
    if (kept == 0 || std::ranges::any_of(items, &Value::is_null)) return false;
    std::ranges::reverse(dropped);
    for (const std::size_t i : dropped) remove(with_step(path, std::to_string(i)));
    for (; kept < items.size(); ++kept) set(with_step(path, std::to_string(kept)), items[kept]);
    return true;
  }

  TomlText text_;
  std::string file_;
  Value root_;
};

}  // namespace

std::string edited_recipe(std::string bytes, const std::string& path, std::string_view key,
                          const Value& value) {
  const KeyPath steps = steps_of(key);
  const auto edited = [&](std::string text) {
    RecipeEditor editor(std::move(text), path);
    editor.set(steps, value);
    return editor.text();
  };
  // Text that is read only once it is mended, or is in UTF-16, may have to be written mended.
  const std::string mended = mend_toml(decode_text(bytes));
  if (bytes.find('\0') != std::string::npos) return edited(mended);
  try {
    std::string result = edited(std::move(bytes));
    const auto values_in = [&](const std::string& text) {
      return parse_document(decode_text(text), path).root;
    };
    if (says_the_same(values_in(result), values_in(edited(mended)))) return result;
  } catch (const Error&) {
    return edited(mended);
  }
  return edited(mended);
}

std::string edited_recipe(std::string bytes, const std::string& path, const Override& setting) {
  const std::vector<const KeyFacts*> keys = facts_at(steps_of(setting.key));
  Value value = value_from_text(keys.empty() ? KeyFacts{} : *keys.front(), setting.text);
  for (const KeyFacts* key : keys) {
    if (std::optional<Value> taken = accepted(*key, value_from_text(*key, setting.text))) {
      value = std::move(*taken);
      break;
    }
  }
  return edited_recipe(std::move(bytes), path, setting.key, value);
}

}  // namespace shatter
