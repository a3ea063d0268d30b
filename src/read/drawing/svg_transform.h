#pragma once

#include <optional>
#include <string_view>

#include "geometry/vec.h"

namespace shatter {

/// An affine map of the plane.
struct SvgTransform {
  Vec2 x_axis{1, 0}, y_axis{0, 1}, offset;

  [[nodiscard]] Vec2 operator()(Vec2 point) const {
    return x_axis * point.x + y_axis * point.y + offset;
  }

  /// Applies `inner`, and then this.
  [[nodiscard]] SvgTransform after(const SvgTransform& inner) const {
    const SvgTransform linear{x_axis, y_axis};
    return {linear(inner.x_axis), linear(inner.y_axis), (*this)(inner.offset)};
  }
};

struct SvgBox {
  Vec2 corner, size;

  [[nodiscard]] bool has_area() const { return size.x > 0 && size.y > 0; }
};

// Each gives nothing for text that is malformed.

/// In user units, of which an inch has 96.
[[nodiscard]] std::optional<double> svg_length(std::string_view text, double hundred_percent);

/// A list of transforms in lower case, as an attribute or CSS spells it. Percentages are of `size`.
[[nodiscard]] std::optional<SvgTransform> parse_svg_transform(std::string_view text, Vec2 size);

/// The point in `box` that a `transform-origin` names.
[[nodiscard]] std::optional<Vec2> parse_svg_origin(std::string_view text, const SvgBox& box);

/// Fits a viewBox into a frame at the origin, as `preserveAspectRatio` says.
[[nodiscard]] SvgTransform fit_view_box(const SvgBox& view, Vec2 frame, std::string_view rule);

}  // namespace shatter
