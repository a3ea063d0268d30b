#pragma once

namespace shatter {

/// A function of a shared library, which is loaded on first use and then stays. Null if either is
/// missing; throws std::bad_alloc if there is no room for it.
[[nodiscard]] void* library_function(const char* library, const char* name);

}  // namespace shatter
