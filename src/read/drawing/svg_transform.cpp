#include "read/drawing/svg_transform.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "read/drawing/svg_path.h"

namespace shatter {
namespace {

/// A number with its unit, which may be empty.
struct SvgQuantity {
  double number = 0;
  std::string_view unit;

  [[nodiscard]] std::optional<double> in(
      std::initializer_list<std::pair<std::string_view, double>> units) const {
    for (const auto& [name, size] : units) {
      if (name == unit) return number * size;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::optional<double> as_length(double whole) const {
    return in({{"", 1},
               {"px", 1},
               {"in", 96},
               {"pt", 96.0 / 72},
               {"mm", 96 / 25.4},
               {"cm", 96 / 2.54},
               {"pc", 16},
               {"%", whole / 100}});
  }
  [[nodiscard]] std::optional<double> as_angle() const {
    return in(
        {{"", radians(1)}, {"deg", radians(1)}, {"rad", 1}, {"grad", pi / 200}, {"turn", 2 * pi}});
  }
  [[nodiscard]] std::optional<double> as_factor() const { return in({{"", 1}, {"%", 0.01}}); }
};

/// `kinds` has a letter for each argument: a length in X or Y, an angle, or a factor.
std::optional<std::array<double, 6>> arguments_as(std::span<const SvgQuantity> given,
                                                  std::string_view kinds, Vec2 size) {
  std::array<double, 6> values{};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::optional<double> value = kinds[i] == 'a' ? given[i].as_angle()
                                        : kinds[i] == 'f'
                                            ? given[i].as_factor()
                                            : given[i].as_length(kinds[i] == 'x' ? size.x : size.y);
    if (!value) return std::nullopt;
    values[i] = *value;
  }
  return values;
}

std::optional<SvgTransform> named_transform(std::string_view name,
                                            std::span<const SvgQuantity> given, Vec2 size) {
  std::array<double, 6> v{};
  const auto is = [&](std::string_view wanted, std::string_view kinds) {
    if (name != wanted || given.size() != kinds.size()) return false;
    const auto values = arguments_as(given, kinds, size);
    v = values.value_or(v);
    return values.has_value();
  };
  if (is("matrix", "ffffxy")) return SvgTransform{{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
  if (is("translate", "x") || is("translate", "xy") || is("translatex", "x") ||
      is("translate3d", "xyx")) {
    return SvgTransform{.offset = {v[0], v[1]}};
  }
  if (is("translatey", "y")) return SvgTransform{.offset = {0, v[0]}};
  if (is("translatez", "x")) return SvgTransform{};
  if (is("scale", "f")) return SvgTransform{{v[0], 0}, {0, v[0]}};
  if (is("scale", "ff") || is("scale3d", "fff")) return SvgTransform{{v[0], 0}, {0, v[1]}};
  if (is("scalex", "f")) return SvgTransform{.x_axis = {v[0], 0}};
  if (is("scaley", "f")) return SvgTransform{.y_axis = {0, v[0]}};
  if (is("skewx", "a") || is("skew", "a") || is("skew", "aa")) {
    return SvgTransform{{1, std::tan(v[1])}, {std::tan(v[0]), 1}};
  }
  if (is("skewy", "a")) return SvgTransform{.x_axis = {1, std::tan(v[0])}};
  if (!is("rotate", "a") && !is("rotatez", "a") && !is("rotate", "axy")) return std::nullopt;
  SvgTransform turn{{std::cos(v[0]), std::sin(v[0])}, {-std::sin(v[0]), std::cos(v[0])}};
  turn.offset = Vec2{v[1], v[2]} - turn({v[1], v[2]});
  return turn;
}

}  // namespace

std::optional<double> svg_length(std::string_view text, double hundred_percent) {
  const std::optional<double> number = take_svg_number(text);
  return number ? SvgQuantity{*number, trimmed(text)}.as_length(hundred_percent) : std::nullopt;
}

std::optional<SvgTransform> parse_svg_transform(std::string_view text, Vec2 size) {
  SvgTransform whole;
  if (trimmed(text) == "none") return whole;
  for (skip_svg_separators(text); !text.empty(); skip_svg_separators(text)) {
    const std::string_view name = trimmed(take_until(text, '('));
    std::string_view list = take_until(text, ')');
    std::vector<SvgQuantity> given;
    while (const std::optional<double> value = take_svg_number(list)) {
      given.push_back(
          {*value, list.substr(0, list.find_first_not_of("abcdefghijklmnopqrstuvwxyz%"))});
      list.remove_prefix(given.back().unit.size());
    }
    const std::optional<SvgTransform> next = named_transform(name, given, size);
    if (!next || !list.empty()) return std::nullopt;
    whole = whole.after(*next);
  }
  return whole;
}

std::optional<Vec2> parse_svg_origin(std::string_view text, const SvgBox& box) {
  std::vector<std::string_view> words = words_of(text);
  if (words.empty()) return box.corner;
  if (words.size() == 1) words.emplace_back("center");
  if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right") {
    std::swap(words[0], words[1]);
  }
  const auto along = [](std::string_view word, double whole) -> std::optional<double> {
    if (word == "left" || word == "top") return 0;
    if (word == "right" || word == "bottom") return whole;
    return word == "center" ? whole / 2 : svg_length(word, whole);
  };
  const std::optional<double> x = along(words[0], box.size.x);
  const std::optional<double> y = along(words[1], box.size.y);
  if (!x || !y) return std::nullopt;
  return box.corner + Vec2{*x, *y};
}

SvgTransform fit_view_box(const SvgBox& view, Vec2 frame, std::string_view rule) {
  const auto says = [&](std::string_view word) { return rule.find(word) != rule.npos; };
  Vec2 scale{frame.x / view.size.x, frame.y / view.size.y};
  if (!says("none")) {
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  }
  const Vec2 share{says("xMin")   ? 0
                   : says("xMax") ? 1
                                  : 0.5,
                   says("YMin")   ? 0
                   : says("YMax") ? 1
                                  : 0.5};
  return {{scale.x, 0},
          {0, scale.y},
          {(frame.x - view.size.x * scale.x) * share.x - view.corner.x * scale.x,
           (frame.y - view.size.y * scale.y) * share.y - view.corner.y * scale.y}};
}

}  // namespace shatter
