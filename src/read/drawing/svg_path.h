#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "geometry/drawing.h"

namespace shatter {

/// Takes a number, and any comma before it, off the front of an SVG list. In "1.5.5-2" are three.
[[nodiscard]] std::optional<double> take_svg_number(std::string_view& text);

/// Adds the subpaths of SVG path data to `strokes`, with curves as short lines. Returns the text
/// from the first fault on, which is empty if there is none.
[[nodiscard]] std::string_view add_svg_path(std::string_view data, std::vector<Stroke>& strokes);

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

/// The value of a `transform` attribute, or nothing if it is malformed.
[[nodiscard]] std::optional<SvgTransform> parse_svg_transform(std::string_view text);

}  // namespace shatter
