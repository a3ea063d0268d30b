#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

/// Mechanical rewrites that carry the one GLSL decoder to each engine's language.
namespace shatter {

/// A file of shaders/engines, embedded by the build.
std::string_view engine_source(std::string_view path);

/// `text` with each slot, such as "@DECODER@", replaced by its value. Values are not searched for
/// slots, and a slot that `text` lacks is an internal fault.
[[nodiscard]] std::string fill_slots(
    std::string_view text, std::initializer_list<std::pair<std::string_view, std::string>> slots);

/// Removes // comments, and the lines that held nothing else.
[[nodiscard]] std::string without_comments(std::string_view glsl);

/// Gives each function that reads the texture, however indirectly, a first parameter of `type`
/// named shatterTexture. For engines whose textures are not globals.
[[nodiscard]] std::string with_texture_parameter(std::string_view glsl, std::string_view type);

/// For the part of GLSL that the decoder keeps to: no matrices, arrays, macros, struct constructors
/// or vectors made from one scalar.
[[nodiscard]] std::string to_hlsl(std::string_view glsl);

}  // namespace shatter
