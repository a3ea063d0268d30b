#pragma once

#include <string>

namespace shatter {

/// Asks the desktop to open an address in the user's browser, and does not wait. False if there is
/// nothing to ask.
bool open_in_browser(const std::string& address);

/// 128 bits that no one can guess, as hexadecimal digits.
[[nodiscard]] std::string random_token();

}  // namespace shatter
