#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "command.h"

namespace shatter::cli {

inline constexpr std::string_view program_purpose =
    "Fractures a mesh, simulates the shards and bakes the break into a texture for the GPU.";

/// By exit code.
inline constexpr std::array<std::string_view, 5> exit_meanings{
    "Done, perhaps with warnings.", "Output could not be written, or an internal fault.",
    "A bad flag or recipe, a request past a limit, or output that would replace an input.",
    "An input file is missing or unusable.",
    "A budget or the tolerance cannot be met, or verify found a fault."};

/// Such as "shatter bake INPUT [flags]".
[[nodiscard]] std::string usage_of(const Command& command);

[[nodiscard]] std::string program_help(const std::vector<Command>& commands);
[[nodiscard]] std::string command_help(const Command& command);

}  // namespace shatter::cli
