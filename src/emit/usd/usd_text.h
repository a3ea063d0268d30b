#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "base/number_text.h"
#include "geometry/vec.h"

/// The spelling of USD's text format.
namespace shatter {

/// `name` as a prim's name that is not in `taken`, even where case is ignored. It joins them.
[[nodiscard]] std::string usd_identifier(std::string_view name, std::set<std::string>& taken);

/// In quotes, and valid UTF-8.
[[nodiscard]] std::string usd_string(std::string_view text);

/// Such as "(1, 0.5, 0)".
[[nodiscard]] std::string usd_tuple(std::initializer_list<float> numbers);

[[nodiscard]] inline std::string usd_value(const Vec2f& v) { return usd_tuple({v.x, v.y}); }
[[nodiscard]] inline std::string usd_value(const Vec3f& v) { return usd_tuple({v.x, v.y, v.z}); }

template <typename Number>
requires std::is_arithmetic_v<Number>
[[nodiscard]] std::string usd_value(Number number) {
  std::string text;
  append_number(text, number);
  return text;
}

/// An array of `value_at(i)` for each i below `count`.
template <typename ValueAt>
[[nodiscard]] std::string usd_array(std::size_t count, ValueAt value_at) {
  std::string text = "[";
  for (std::size_t i = 0; i < count; ++i)
    text.append(i == 0 ? "" : ", ").append(usd_value(value_at(i)));
  return text + ']';
}

/// The lines of an attribute such as "float3 xformOp:scale", with `text_at(frame)` for each of
/// `frames`. The first is also its default, which programs read when they import no motion.
template <typename TextAt>
[[nodiscard]] std::string usd_samples(std::string_view attribute, std::span<const int> frames,
                                      TextAt text_at) {
  std::string text = std::string(attribute) + " = " + text_at(frames[0]) + '\n';
  if (frames.size() == 1) return text;
  text.append(attribute).append(".timeSamples = {\n");
  for (const int frame : frames) text += "  " + usd_value(frame) + ": " + text_at(frame) + ",\n";
  return text + "}\n";
}

/// `body` in braces and indented, after `head`.
[[nodiscard]] std::string usd_block(std::string_view head, std::string_view body);

}  // namespace shatter
