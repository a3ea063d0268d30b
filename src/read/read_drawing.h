#pragma once

#include <string>
#include <string_view>

#include "base/warnings.h"
#include "geometry/drawing.h"
#include "image/decode.h"
#include "read/input_files.h"

namespace shatter {

inline constexpr std::size_t max_drawing_points = 500'000;

/// Reads an SVG file or a crack image. The result has at least one line, finite points and a page;
/// otherwise this throws an input error that names the cause.
[[nodiscard]] Drawing read_drawing(InputFiles& files, const std::string& path, Warnings& warnings);

/// The outlines of the visible shapes in UTF-8 SVG text. `path` is for messages.
[[nodiscard]] Drawing parse_svg(std::string_view text, const std::string& path, Warnings& warnings);

/// The centre lines of the dark strokes in a light image, or of the light ones in a dark image. The
/// page is the image, in pixels. There may be no strokes.
[[nodiscard]] Drawing trace_cracks(const Image& image);

}  // namespace shatter
