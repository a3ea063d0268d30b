#include "platform/signals.h"

#include <atomic>
#include <csignal>
#include <thread>

#include "platform/terminal.h"
#include "platform/win32/wide.h"

namespace shatter {
namespace {

std::atomic<int> noted{0};
std::atomic<bool> deferring{false};
std::atomic<bool> wants_report{false};

void on_signal(int number) {
  if (noted.exchange(number) != 0 || deferring) return;
  if (can_redraw_stderr()) put_on_stderr("\n");
  put_on_stderr("error: interrupted; earlier output is unchanged\n");
  if (wants_report) put_on_stdout("{\"error\": \"interrupted; earlier output is unchanged\"}\n");
  end_by_noted_signal();
}

/// Windows calls this on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  on_signal(is_key ? SIGINT : SIGTERM);

  // When its window is closed, the process ends as soon as this returns.
  if (!is_key) ::Sleep(INFINITE);
  return TRUE;
}

void stop_with_batch() {
  const std::wstring number = wide_result([](wchar_t* buffer, DWORD size) {
    return ::GetEnvironmentVariableW(stop_mutex_variable, buffer, size);
  });
  if (number.empty()) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  std::thread([mutex = reinterpret_cast<HANDLE>(std::wcstoull(number.c_str(), nullptr, 10))] {
    if (::WaitForSingleObject(mutex, INFINITE) == WAIT_FAILED) return;
    ::ReleaseMutex(mutex);  // For the other bakes.
    on_signal(SIGTERM);
  }).detach();
}

}  // namespace

void handle_signals(bool json) {
  wants_report = json;
  ::SetConsoleCtrlHandler(on_console_event, TRUE);
  ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // No one may be there to click.
  stop_with_batch();
}

void defer_signals(bool deferred) { deferring = deferred; }

std::function<bool()> begin_writing() {
  deferring = true;
  return [] { return noted != 0; };
}

int noted_signal() { return noted; }

void end_by_noted_signal() {
  if (noted != 0) ::TerminateProcess(::GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

}  // namespace shatter
