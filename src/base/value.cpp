#include "base/value.h"

#include <array>
#include <charconv>

#include "base/fail.h"

namespace shatter {
namespace {

template <typename Content, typename Data>
auto& content_of(Data& data, Value::Kind wanted) {
  auto* content = std::get_if<Content>(&data);
  if (content == nullptr) {
    fail(ErrorKind::input, "expected {} but found {}", name_of(wanted),
         name_of(static_cast<Value::Kind>(data.index())));
  }
  return *content;
}

double shortest_decimal(float number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  double widened = number;
  std::from_chars(digits.data(), end, widened);
  return widened;
}

}  // namespace

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(bool truth) : data_(truth) {}
Value::Value(std::int64_t integer) : data_(integer) {}
Value::Value(double number) : data_(number) {}
Value::Value(float number) : data_(shortest_decimal(number)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(List items) : data_(std::move(items)) {}

Value Value::list(std::initializer_list<Value> items) { return List(items); }

Value Value::table(std::initializer_list<Member> members) {
  Value value;
  value.data_.emplace<Table>(members);
  return value;
}

bool Value::boolean() const { return content_of<bool>(data_, Kind::boolean); }
std::int64_t Value::integer() const { return content_of<std::int64_t>(data_, Kind::integer); }
const std::string& Value::text() const { return content_of<std::string>(data_, Kind::text); }
const Value::List& Value::items() const { return content_of<List>(data_, Kind::list); }
const Value::Table& Value::members() const { return content_of<Table>(data_, Kind::table); }

double Value::number() const {
  if (is(Kind::integer)) return static_cast<double>(integer());
  return content_of<double>(data_, Kind::number);
}

Value::List& Value::items() {
  if (is_null()) data_.emplace<List>();
  return content_of<List>(data_, Kind::list);
}

Value::Table& Value::members() {
  if (is_null()) data_.emplace<Table>();
  return content_of<Table>(data_, Kind::table);
}

void Value::push_back(Value item) { items().push_back(std::move(item)); }

Value& Value::operator[](std::string_view key) {
  for (auto& [name, member] : members()) {
    if (name == key) return member;
  }
  return members().emplace_back(key, Value()).second;
}

const Value* Value::find(std::string_view key) const {
  if (!is(Kind::table)) return nullptr;
  for (const auto& [name, member] : members()) {
    if (name == key) return &member;
  }
  return nullptr;
}

const Value& Value::at(std::string_view key) const {
  const Value* member = find(key);
  if (member == nullptr) fail(ErrorKind::input, "the key \"{}\" is missing", key);
  return *member;
}

const Value& Value::at(std::size_t index) const {
  if (index >= items().size()) {
    fail(ErrorKind::input, "expected a list of over {} items but found {}", index, items().size());
  }
  return items()[index];
}

void Value::erase(std::string_view key) {
  std::erase_if(members(), [&](const Member& member) { return member.first == key; });
}

bool Value::operator==(const Value& other) const {
  if (kind() != other.kind() && is_numeric() && other.is_numeric()) {
    return number() == other.number();
  }
  return data_ == other.data_;
}

std::string_view name_of(Value::Kind kind) {
  constexpr std::array<std::string_view, 7> names{
      "nothing", "true or false", "a whole number", "a number", "text", "a list", "a table"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace shatter
