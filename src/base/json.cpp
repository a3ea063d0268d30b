#include "base/json.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/fail.h"
#include "base/number_text.h"

namespace shatter {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t json_line_width = 120;
constexpr std::size_t max_json_depth = 64;

void append_json_text(std::string& out, const std::string& text) {
  const bool plain = std::ranges::all_of(
      text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<'; });
  if (plain) {
    out.append(1, '"').append(text).append(1, '"');
    return;
  }
  for (const char c : Json(text).dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (c == '<') {
      out += "\\u003c";
    } else {
      out += c;
    }
  }
}

void append_json_scalar(std::string& out, const Value& value) {
  if (value.is(Value::Kind::text)) {
    append_json_text(out, value.text());
  } else if (value.is(Value::Kind::boolean)) {
    out += value.boolean() ? "true" : "false";
  } else if (value.is(Value::Kind::integer)) {
    append_number(out, value.integer());
  } else if (value.is(Value::Kind::number) && std::isfinite(value.number())) {
    append_number(out, value.number());
  } else {
    out += "null";
  }
}

/// Appends `value` on one line, giving up once `out` is longer than `limit`.
bool append_json_inline(std::string& out, const Value& value, std::size_t limit) {
  const char* separator = "";
  if (value.is(Value::Kind::list)) {
    out += '[';
    for (const Value& item : value.items()) {
      out += std::exchange(separator, ", ");
      if (!append_json_inline(out, item, limit)) return false;
    }
    out += ']';
  } else if (value.is(Value::Kind::table)) {
    out += '{';
    for (const auto& [key, member] : value.members()) {
      out += std::exchange(separator, ", ");
      append_json_text(out, key);
      out += ": ";
      if (!append_json_inline(out, member, limit)) return false;
    }
    out += '}';
  } else {
    append_json_scalar(out, value);
  }
  return out.size() <= limit;
}

void append_json(std::string& out, const Value& value, std::size_t indent, std::size_t width) {
  const bool list = value.is(Value::Kind::list);
  const std::size_t start = out.size();
  if (append_json_inline(out, value, start + width)) return;
  if (!list && !value.is(Value::Kind::table)) return;
  out.resize(start);

  out += list ? '[' : '{';
  const std::size_t count = list ? value.items().size() : value.members().size();
  for (std::size_t i = 0; i < count; ++i) {
    out.append(i == 0 ? "\n" : ",\n").append(indent + 2, ' ');
    if (list) {
      // A record of a long list reads best on one line, even a long one.
      append_json(out, value.items()[i], indent + 2, 2 * json_line_width);
    } else {
      append_json_text(out, value.members()[i].first);
      out += ": ";
      append_json(out, value.members()[i].second, indent + 2, json_line_width);
    }
  }
  out.append(1, '\n').append(indent, ' ').append(1, list ? ']' : '}');
}

/// Builds a Value straight from the parser's events.
class ValueBuilder final : public Json::json_sax_t {
 public:
  Value root;
  std::string fault = "it is nested too deeply";

  bool null() override { return put({}); }
  bool boolean(bool truth) override { return put(truth); }
  bool number_integer(std::int64_t integer) override { return put(integer); }
  bool number_unsigned(std::uint64_t integer) override {
    return integer > INT64_MAX ? put(static_cast<double>(integer)) : put(integer);
  }
  bool number_float(double number, const std::string& /*text*/) override { return put(number); }
  bool string(std::string& text) override { return put(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Value::table()); }
  bool start_array(std::size_t /*size*/) override { return open(Value::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    open_.back().members().emplace_back(std::move(name), Value());
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    fault = error.what();
    fault.erase(0, fault.find("] ") + 2);
    fault = fault.substr(0, fault.find("; last read"));
    return false;
  }

 private:
  bool put(Value value) {
    if (open_.empty()) {
      root = std::move(value);
    } else if (open_.back().is(Value::Kind::list)) {
      open_.back().push_back(std::move(value));
    } else {
      open_.back().members().back().second = std::move(value);
    }
    return true;
  }
  bool open(Value container) {
    open_.push_back(std::move(container));
    return open_.size() <= max_json_depth;
  }
  bool close() {
    Value container = std::move(open_.back());
    open_.pop_back();
    return put(std::move(container));
  }

  std::vector<Value> open_;
};

}  // namespace

std::string to_json(const Value& value) {
  std::string out;
  append_json(out, value, 0, json_line_width);
  out += '\n';
  return out;
}

Value parse_json(std::string_view text, std::string_view path) {
  ValueBuilder builder;
  if (!Json::sax_parse(text, &builder)) {
    fail(ErrorKind::input, "{}: not valid JSON: {}", path, builder.fault);
  }
  return std::move(builder.root);
}

}  // namespace shatter
