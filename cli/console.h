#pragma once

#include <string>
#include <string_view>

#include "base/figures.h"

namespace shatter::cli {

/// Throws an output error if stdout cannot take it.
void print_result(std::string_view text);

/// Prints lines on stderr, in place of any progress bar.
void print_note(std::string_view text);

/// Redraws the progress bar, if stderr is a terminal.
void show_progress(std::string_view stage, double fraction);

}  // namespace shatter::cli
