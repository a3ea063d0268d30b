#include "memory_guard.h"

#include <atomic>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <string_view>

#include "base/out_of_memory.h"
#include "platform/terminal.h"
#include "shatter/error.h"

namespace shatter::cli {
namespace {

std::atomic<bool> memory_has_failed{false};
bool shortage_wants_report = false;
std::terminate_handler usual_terminate = nullptr;

/// It allocates nothing. The lock is never released, so that only one thread speaks.
[[noreturn]] void end_uncaught() {
  const char* cause = std::current_exception() ? shortage_behind_exception() : nullptr;
  if (cause == nullptr && memory_has_failed) cause = out_of_memory_text;
  if (cause == nullptr) {
    usual_terminate();
    std::abort();
  }
  static std::mutex speaking;
  speaking.lock();
  for (const char* text : {"error: ", cause, "\n"}) put_on_stderr(text);
  if (shortage_wants_report) {
    for (const char* text : {R"({"error": ")", cause, "\"}\n"}) put_on_stdout(text);
  }
  std::_Exit(static_cast<int>(ErrorKind::output));
}

}  // namespace

void guard_memory(bool json) {
  shortage_wants_report = json;
  usual_terminate = std::set_terminate(end_uncaught);
  std::set_new_handler([] {
    memory_has_failed = true;
    throw std::bad_alloc();
  });
}

bool take_memory_failure() { return memory_has_failed.exchange(false); }

const char* shortage_behind_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return out_of_memory_text;
  } catch (const std::exception& error) {
    // TBB has no type for this.
    return std::string_view(error.what()).starts_with("pthread_create has failed")
               ? "out of memory or processes for another thread; try fewer --threads"
               : nullptr;
  } catch (...) {
    return nullptr;
  }
}

}  // namespace shatter::cli
