#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// What follows the program's name on the command line, as UTF-8.
[[nodiscard]] std::vector<std::string> program_arguments(int count, char** words);

/// Writes UTF-8 at once, with its line ends as they are. Returns 0 or an errno value.
int put_on_stdout(std::string_view text);
void put_on_stderr(std::string_view text);

/// Whether stderr is a terminal on which a line can be erased and drawn again.
[[nodiscard]] bool can_redraw_stderr();

/// The text that erases a line of `width` letters from such a terminal.
[[nodiscard]] std::string line_eraser(std::size_t width);

/// If the window of the terminal would close with this program, as when Explorer has started it,
/// waits until the user has read it.
void hold_own_window();

}  // namespace shatter
