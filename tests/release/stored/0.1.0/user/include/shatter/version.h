#pragma once

namespace shatter {

/// The library's version, such as "1.2.3".
[[nodiscard]] const char* version() noexcept;

}  // namespace shatter
