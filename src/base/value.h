#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace shatter {

/// A tree of plain data: what a recipe, a manifest or a report holds. It keeps the TOML and JSON
/// libraries out of the code that fills or reads one. A table keeps the order of its keys.
///
///     manifest["bounds"] = Value::table({{"min", box.min}, {"max", box.max}});
///     manifest["pivots"] = pivots;  // A std::vector<Vec3>.
class Value {
 public:
  using List = std::vector<Value>;
  using Member = std::pair<std::string, Value>;
  using Table = std::vector<Member>;
  enum class Kind { null, boolean, integer, number, text, list, table };

  Value();
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  Value(bool truth);
  Value(std::int64_t integer);
  Value(double number);
  Value(float number);  ///< Becomes the shortest decimal that gives the same float.
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(List items);

  template <std::integral T>
  Value(T integer) : Value(static_cast<std::int64_t>(integer)) {}

  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  /// A vector, an array or a span.
  template <typename Range>
  requires requires(const Range& range) { range.begin(); }
  Value(const Range& range) : Value(List()) {
    for (const auto& item : range) push_back(Value(item));
  }

  /// A vector of two, three or four components.
  template <typename Point>
  requires requires(const Point& point) { point.x; }
  Value(const Point& point) : Value(list({point.x, point.y})) {
    if constexpr (requires { point.z; }) push_back(point.z);
    if constexpr (requires { point.w; }) push_back(point.w);
  }

  [[nodiscard]] static Value list(std::initializer_list<Value> items = {});
  [[nodiscard]] static Value table(std::initializer_list<Member> members = {});

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(data_.index()); }
  [[nodiscard]] bool is(Kind wanted) const { return kind() == wanted; }
  [[nodiscard]] bool is_null() const { return is(Kind::null); }
  [[nodiscard]] bool is_numeric() const { return is(Kind::integer) || is(Kind::number); }

  /// Each of these throws an Error of kind `input` if the value is of another kind.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;  ///< An integer will do.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const List& items() const;
  [[nodiscard]] const Table& members() const;

  /// As above, but null first becomes an empty list or table.
  [[nodiscard]] List& items();
  [[nodiscard]] Table& members();

  void push_back(Value item);

  /// The member, added as null if it is missing. Adding one moves the others.
  Value& operator[](std::string_view key);

  /// The member, or nullptr if it is missing or this is no table.
  [[nodiscard]] const Value* find(std::string_view key) const;

  /// Each throws an Error of kind `input` if there is no such member or item.
  [[nodiscard]] const Value& at(std::string_view key) const;
  [[nodiscard]] const Value& at(std::size_t index) const;

  void erase(std::string_view key);

  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table> data_;
};

/// Such as "a list", for messages.
[[nodiscard]] std::string_view name_of(Value::Kind kind);

}  // namespace shatter
