#pragma once

#include <string>

namespace shatter {

/// Whether the desktop starts a program with the paths of the files that are dropped on it.
#ifdef _WIN32
inline constexpr bool passes_dropped_files = true;
#else
inline constexpr bool passes_dropped_files = false;
#endif

/// Asks the desktop to open an address or a page in the user's browser, and does not wait. False if
/// there is nothing to ask.
bool open_in_browser(const std::string& address);

/// 128 bits that no one can guess, as hexadecimal digits.
[[nodiscard]] std::string random_token();

}  // namespace shatter
