#include "console.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "base/fail.h"
#include "platform/terminal.h"

namespace shatter::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::mutex console_mutex;
std::string shown_bar;

void put_on_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_bar() {
  if (!shown_bar.empty()) put_on_stderr(erase_line);
  shown_bar.clear();
}

}  // namespace

void print_result(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  erase_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail(ErrorKind::output, "cannot write to stdout: {}", std::generic_category().message(errno));
  }
}

void print_note(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  erase_bar();
  if (text.empty()) return;

  // A name from a model must not steer the terminal.
  std::string line(text);
  std::ranges::replace_if(
      line, [](char c) { return c >= 0 && c < ' ' && c != '\n' && c != '\t'; }, '?');
  if (!line.ends_with('\n')) line += '\n';
  put_on_stderr(line);
}

void show_progress(std::string_view stage, double fraction) {
  static const bool enabled = can_redraw_stderr();
  if (!enabled) return;
  constexpr int width = 30;
  const int percent = static_cast<int>(100 * std::clamp(fraction, 0.0, 1.0));
  const std::string bar = fmt::format("{:<9}[{:<{}}] {:3}%", stage,
                                      std::string(percent * width / 100, '#'), width, percent);
  const std::lock_guard lock(console_mutex);
  if (bar == shown_bar) return;
  shown_bar = bar;
  put_on_stderr(std::string(erase_line) + bar);
}

}  // namespace shatter::cli
