#include "platform/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

namespace shatter {
namespace {

std::atomic<int> noted{0};
std::atomic<bool> deferring{false};
std::atomic<bool> wants_report{false};

void put_unbuffered(int stream, std::string_view text) {
  [[maybe_unused]] const ssize_t written = ::write(stream, text.data(), text.size());
}

void on_signal(int number) {
  if (noted.exchange(number) != 0 || deferring) return;
  if (::isatty(STDERR_FILENO) == 1) put_unbuffered(STDERR_FILENO, "\n");
  put_unbuffered(STDERR_FILENO, "error: interrupted; earlier output is unchanged\n");
  if (wants_report) {
    put_unbuffered(STDOUT_FILENO, "{\"error\": \"interrupted; earlier output is unchanged\"}\n");
  }
  end_by_noted_signal();
}

}  // namespace

void handle_signals(bool json) {
  wants_report = json;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    ::sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Started with nohup.
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    ::sigaction(number, &action, nullptr);
  }

  // A write past the file size limit then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

void defer_signals(bool deferred) { deferring = deferred; }

std::function<bool()> begin_writing() {
  deferring = true;
  std::signal(SIGPIPE, SIG_IGN);  // A reader that has gone then fails a write like a full disk.
  return [] { return noted != 0; };
}

int noted_signal() { return noted; }

void end_by_noted_signal() {
  if (noted == 0) return;
  std::signal(noted, SIG_DFL);
  std::raise(noted);
  ::_exit(128 + noted);  // The first process of a container ignores default actions.
}

}  // namespace shatter
