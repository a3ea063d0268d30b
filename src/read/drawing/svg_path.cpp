#include "read/drawing/svg_path.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"

namespace shatter {
namespace {

/// Curves become lines that turn by about this much at each joint.
constexpr double curve_step = radians(7);

double angle_between(Vec2 a, Vec2 b) { return std::atan2(cross(a, b), dot(a, b)); }

Vec2 turned_by(Vec2 point, double angle) {
  return Vec2{std::cos(angle), std::sin(angle)} * point.x +
         Vec2{-std::sin(angle), std::cos(angle)} * point.y;
}

/// Between 1 and a full circle's worth, whatever `turning` is.
int steps_for(double turning) {
  return turning > 0 ? 1 + static_cast<int>(std::min(turning, 2 * pi) / curve_step) : 1;
}

void add_cubic(Stroke& stroke, Vec2 b, Vec2 c, Vec2 end) {
  const Vec2 a = stroke.back();
  const Vec2 middle = c == b ? end - a : c - b;
  const int steps =
      steps_for(std::abs(angle_between(b - a, middle)) + std::abs(angle_between(middle, end - c)));
  for (int i = 1; i < steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    const double s = 1 - t;
    stroke.push_back(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) +
                     end * (t * t * t));
  }
  stroke.push_back(end);
}

/// Works where the ellipse is a unit circle. Radii that are too small grow until it fits.
void add_arc(Stroke& stroke, Vec2 radii, double tilt, bool large, bool sweep, Vec2 end) {
  const Vec2 start = stroke.back();
  const Vec2 turned = turned_by((end - start) / 2, -tilt);
  Vec2 half{turned.x / radii.x, turned.y / radii.y};
  if (const double reach = length(half); reach > 0 && std::isfinite(reach)) {
    radii = radii * std::max(1.0, reach);
    half = half / std::max(1.0, reach);
    const double aside = std::sqrt(std::max(0.0, 1 / dot(half, half) - 1));
    const Vec2 centre = Vec2{-half.y, half.x} * (large == sweep ? -aside : aside);
    const double small_angle = 2 * std::asin(std::min(1.0, reach));
    const double angle = large ? 2 * pi - small_angle : small_angle;
    const int steps = steps_for(angle);
    for (int i = 1; i < steps; ++i) {
      const Vec2 unit =
          centre + turned_by(half * -1 - centre, (sweep ? angle : -angle) * i / steps);
      stroke.push_back((start + end) / 2 + turned_by({unit.x * radii.x, unit.y * radii.y}, tilt));
    }
  }
  stroke.push_back(end);
}

using SvgArguments = std::array<double, 7>;

std::optional<SvgArguments> take_path_arguments(std::string_view& data, char kind) {
  constexpr std::string_view kinds = "zhvmltsqca";
  constexpr std::array<int, 10> counts{0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
  const std::size_t found = kinds.find(kind);
  if (found == std::string_view::npos) return std::nullopt;
  SvgArguments values{};
  for (int i = 0; i < counts[found]; ++i) {
    // An arc's two flags are single digits, which need nothing after them.
    if (kind == 'a' && (i == 3 || i == 4)) {
      skip_svg_separators(data);
      if (!data.starts_with('0') && !data.starts_with('1')) return std::nullopt;
      values[i] = data.front() - '0';
      data.remove_prefix(1);
      continue;
    }
    const std::optional<double> value = take_svg_number(data);
    if (!value) return std::nullopt;
    values[i] = *value;
  }
  return values;
}

struct SvgPen {
  std::vector<Stroke>& strokes;
  Vec2 at;
  Vec2 control;       ///< The last one of the curve before.
  char previous = 0;  ///< The kind of the command before.
  std::size_t points = 0;

  void draw(char kind, bool relative, const SvgArguments& values) {
    const Vec2 base = relative ? at : Vec2{};
    const auto point = [&](std::size_t i) { return base + Vec2{values[i], values[i + 1]}; };
    const auto mirrored = [&](char first, char second) {
      return previous == first || previous == second ? at * 2 - control : at;
    };
    if (kind == 'm' || previous == 'z') strokes.push_back({kind == 'm' ? point(0) : at});
    Stroke& stroke = strokes.back();
    const std::size_t earlier = kind == 'm' ? 0 : stroke.size();
    if (kind == 'z') stroke.push_back(Vec2(stroke.front()));
    if (kind == 'l') stroke.push_back(point(0));
    if (kind == 'h') stroke.push_back({base.x + values[0], at.y});
    if (kind == 'v') stroke.push_back({at.x, base.y + values[0]});
    if (kind == 'c' || kind == 's') {
      const Vec2 first = kind == 'c' ? point(0) : mirrored('c', 's');
      control = point(kind == 'c' ? 2 : 0);
      add_cubic(stroke, first, control, point(kind == 'c' ? 4 : 2));
    }
    if (kind == 'q' || kind == 't') {
      control = kind == 'q' ? point(0) : mirrored('q', 't');
      const Vec2 end = point(kind == 'q' ? 2 : 0);
      add_cubic(stroke, (at + control * 2) / 3, (end + control * 2) / 3, end);
    }
    if (kind == 'a') {
      add_arc(stroke, {std::abs(values[0]), std::abs(values[1])}, radians(values[2]),
              values[3] != 0, values[4] != 0, point(5));
    }
    points += stroke.size() - earlier;
    at = stroke.back();
    previous = kind;
  }
};

}  // namespace

void skip_svg_separators(std::string_view& text) {
  while (!text.empty() && (is_space(text.front()) || text.front() == ',')) text.remove_prefix(1);
}

std::optional<double> take_svg_number(std::string_view& text) {
  skip_svg_separators(text);
  const char* const begin = text.data() + (text.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(begin, text.data() + text.size(), value);
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

std::string_view add_svg_path(std::string_view data, std::size_t most_points,
                              std::vector<Stroke>& strokes) {
  SvgPen pen{strokes};
  bool relative = false;
  for (skip_svg_separators(data); !data.empty() && pen.points <= most_points;
       skip_svg_separators(data)) {
    const std::string_view rest = data;
    // Without a letter the last command repeats, and a move goes on as a line.
    char kind = pen.previous == 'm' ? 'l' : pen.previous;
    if (const auto letter = static_cast<char>(data.front() | 0x20);
        letter >= 'a' && letter <= 'z') {
      kind = letter;
      relative = letter == data.front();
      data.remove_prefix(1);
    } else if (kind == 'z') {
      return rest;
    }
    const std::optional<SvgArguments> values = take_path_arguments(data, kind);
    if (!values || (pen.previous == 0 && kind != 'm')) return rest;
    pen.draw(kind, relative, *values);
  }
  return {};
}

}  // namespace shatter
