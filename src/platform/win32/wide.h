// Between our UTF-8 and errno values, and what Windows' own functions take and give.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace shatter {

[[nodiscard]] std::wstring to_wide(std::string_view text);
[[nodiscard]] std::string from_wide(std::wstring_view text);

/// The whole path in the form that has no limit of 260 letters.
[[nodiscard]] std::wstring native_path(const std::string& path);

/// The errno value that is nearest to GetLastError().
[[nodiscard]] int last_errno();

struct HandleCloser {
  void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for either of the values by which Windows reports a failure.
[[nodiscard]] inline Handle owned(HANDLE handle) {
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// The text that `get(buffer, size)` gives, in the manner of GetFullPathNameW. Empty on failure.
template <typename Get>
[[nodiscard]] std::wstring wide_result(const Get& get) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD size = get(text.data(), static_cast<DWORD>(text.size()));
    if (size < text.size()) return text.substr(0, size);
  }
}

/// Names the variable by which a batch hands its bakes a mutex. It lets go of it, or dies, when
/// they must stop.
inline constexpr const wchar_t* stop_mutex_variable = L"SHATTER_STOP_MUTEX";

}  // namespace shatter
