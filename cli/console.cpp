#include "console.h"

#include <algorithm>
#include <mutex>
#include <system_error>

#include "base/fail.h"
#include "platform/terminal.h"

namespace shatter::cli {
namespace {

std::mutex console_mutex;
std::string shown_bar;

void erase_bar() {
  if (!shown_bar.empty()) put_on_stderr(line_eraser(shown_bar.size()));
  shown_bar.clear();
}

}  // namespace

void print_result(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  erase_bar();
  if (const int cause = put_on_stdout(text)) {
    fail(ErrorKind::output, "cannot write to stdout: {}", std::generic_category().message(cause));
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
  put_on_stderr(line_eraser(shown_bar.size()) + bar);
  shown_bar = bar;
}

}  // namespace shatter::cli
