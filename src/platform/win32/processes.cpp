#include "platform/processes.h"

#include "platform/win32/wide.h"

// This needs windows.h first.
#include <psapi.h>

#include <array>
#include <bit>
#include <chrono>
#include <future>
#include <list>

#include "base/fail.h"
#include "platform/file_calls.h"
#include "platform/signals.h"
#include "platform/take_turns.h"
#include "platform/windows_names.h"

namespace shatter {
namespace {

SECURITY_ATTRIBUTES inherited() { return {sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE}; }

/// While this lives, the copies that are started may run. They then stop as they do for Ctrl-C,
/// which unlike being ended from outside never leaves half of a bake in place.
class LeaveToRun {
 public:
  LeaveToRun() {
    SECURITY_ATTRIBUTES attributes = inherited();
    mutex_ = owned(::CreateMutexW(&attributes, TRUE, nullptr));
    if (!mutex_) fail(ErrorKind::output, "cannot start the bakes: {}", cause_text(last_errno()));
    const std::wstring number = std::to_wstring(reinterpret_cast<std::uintptr_t>(mutex_.get()));
    ::SetEnvironmentVariableW(stop_mutex_variable, number.c_str());
  }
  ~LeaveToRun() {
    ::SetEnvironmentVariableW(stop_mutex_variable, nullptr);
    ::ReleaseMutex(mutex_.get());
  }
  LeaveToRun(const LeaveToRun&) = delete;
  LeaveToRun& operator=(const LeaveToRun&) = delete;

 private:
  Handle mutex_;
};

ChildResult wait_for_end(Handle process, Handle out) {
  const auto start = std::chrono::steady_clock::now();
  ChildResult result;
  std::array<char, 4096> buffer{};
  for (DWORD count = 0; ::ReadFile(out.get(), buffer.data(), 4096, &count, nullptr);) {
    result.out.append(buffer.data(), count);
  }
  ::WaitForSingleObject(process.get(), INFINITE);
  DWORD code = 1;
  ::GetExitCodeProcess(process.get(), &code);
  const bool is_exception = code > 255;
  if (is_exception) result.signal = fmt::format("0x{:08X}", code);
  result.killed = code == STATUS_NO_MEMORY;
  result.exit_code = is_exception ? 1 : static_cast<int>(code);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

/// Gives 0 or errno. The end of `result` waits for the copy's.
int start_copy(const std::vector<std::string>& arguments, std::future<ChildResult>& result) {
  const std::wstring program = wide_result(
      [](wchar_t* buffer, DWORD size) { return ::GetModuleFileNameW(nullptr, buffer, size); });
  std::wstring line = L"shatter";
  for (const std::string& argument : arguments) line += L' ' + to_wide(quoted_argument(argument));

  SECURITY_ATTRIBUTES attributes = inherited();
  STARTUPINFOW streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  HANDLE reading = nullptr;
  if (!::CreatePipe(&reading, &streams.hStdOutput, &attributes, 0)) return last_errno();
  Handle out(reading);
  const Handle writing(streams.hStdOutput);
  ::SetHandleInformation(reading, HANDLE_FLAG_INHERIT, 0);

  PROCESS_INFORMATION started{};
  if (!::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, DETACHED_PROCESS,
                        nullptr, nullptr, &streams, &started)) {
    return last_errno();
  }
  ::CloseHandle(started.hThread);
  result = std::async(std::launch::async, wait_for_end, Handle(started.hProcess), std::move(out));
  return 0;
}

}  // namespace

void run_copies(const std::vector<std::vector<std::string>>& arguments, std::size_t jobs,
                const std::function<void(std::size_t, const ChildResult&)>& finished) {
  std::list<std::pair<std::size_t, std::future<ChildResult>>> children;
  const LeaveToRun leave;  // Ends first, so that the wait for the children is short.
  const auto start = [&](std::size_t i) {
    std::future<ChildResult> result;
    const int cause = start_copy(arguments[i], result);
    if (cause == 0) children.emplace_back(i, std::move(result));
    return cause;
  };
  const auto collect = [&] {
    ::Sleep(2);
    return children.remove_if([&](auto& child) {
      if (child.second.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
      if (noted_signal() == 0) finished(child.first, child.second.get());
      return true;
    });
  };
  const auto give_up = [&](std::size_t i, int cause) {
    finished(i, {.refusal = cause_text(cause)});
  };
  take_turns(arguments.size(), jobs, {start, collect, give_up});
}

// Windows neither gives a closed stream's handle to a file nor caps address space.
void prepare_process() {}
int threads_within_cap(int threads) { return threads; }

double peak_memory() {
  PROCESS_MEMORY_COUNTERS memory{};
  ::GetProcessMemoryInfo(::GetCurrentProcess(), &memory, sizeof memory);
  return static_cast<double>(memory.PeakWorkingSetSize);
}

int usable_cores() {
  // A mask covers one group of 64 cores, and is of use only if it leaves some out.
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  if (::GetProcessAffinityMask(::GetCurrentProcess(), &own, &all) && own != all) {
    return std::popcount(own);
  }
  return std::max(1, static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)));
}

}  // namespace shatter
