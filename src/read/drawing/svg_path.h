#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "geometry/drawing.h"

namespace shatter {

void skip_svg_separators(std::string_view& text);

/// Takes a number, and any comma before it, off the front of an SVG list. In "1.5.5-2" are three.
[[nodiscard]] std::optional<double> take_svg_number(std::string_view& text);

/// Adds the subpaths of SVG path data to `strokes`, with curves as short lines. Returns the text
/// from the first fault on, which is empty if there is none. Stops once it has
/// added more than `most_points`.
[[nodiscard]] std::string_view add_svg_path(std::string_view data, std::size_t most_points,
                                            std::vector<Stroke>& strokes);

}  // namespace shatter
