#include "platform/terminal.h"

#include "platform/win32/wide.h"

// This needs windows.h first.
#include <shellapi.h>

#include <array>
#include <new>

namespace shatter {
namespace {

bool is_console(HANDLE stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(stream, &mode) != 0;
}

/// A console takes UTF-16 whatever its code page is. Files and pipes get the bytes.
int put_on(DWORD which, std::string_view text) {
  const HANDLE stream = ::GetStdHandle(which);
  if (stream == nullptr) return 0;
  DWORD written = 0;
  if (is_console(stream)) {
    const std::wstring wide = to_wide(text);
    const auto size = static_cast<DWORD>(wide.size());
    return size == 0 || ::WriteConsoleW(stream, wide.data(), size, &written, nullptr)
               ? 0
               : last_errno();
  }
  for (; !text.empty(); text.remove_prefix(written)) {
    if (!::WriteFile(stream, text.data(), static_cast<DWORD>(text.size()), &written, nullptr)) {
      return last_errno();
    }
  }
  return 0;
}

}  // namespace

std::vector<std::string> program_arguments(int /*count*/, char** /*words*/) {
  // Those of main() are in the local code page, which lacks most letters.
  int count = 0;
  wchar_t** const words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  if (words == nullptr) throw std::bad_alloc();
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(from_wide(words[i]));
  ::LocalFree(words);
  return arguments;
}

int put_on_stdout(std::string_view text) { return put_on(STD_OUTPUT_HANDLE, text); }

void put_on_stderr(std::string_view text) { put_on(STD_ERROR_HANDLE, text); }

bool can_redraw_stderr() { return is_console(::GetStdHandle(STD_ERROR_HANDLE)); }

std::string line_eraser(std::size_t width) {
  // Not every console knows escape sequences.
  return '\r' + std::string(width, ' ') + '\r';
}

void hold_own_window() {
  const HANDLE keys = ::GetStdHandle(STD_INPUT_HANDLE);
  std::array<DWORD, 2> users{};
  if (!is_console(keys) || !can_redraw_stderr() || ::GetConsoleProcessList(users.data(), 2) != 1) {
    return;
  }
  put_on_stderr("\nPress Enter to close this window.");
  wchar_t letter = 0;
  DWORD count = 0;
  ::ReadConsoleW(keys, &letter, 1, &count, nullptr);
}

}  // namespace shatter
