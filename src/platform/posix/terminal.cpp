#include "platform/terminal.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace shatter {

std::vector<std::string> program_arguments(int count, char** words) {
  return {words + 1, words + count};
}

int put_on_stdout(std::string_view text) {
  const bool is_written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  return is_written ? 0 : errno;
}

void put_on_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool can_redraw_stderr() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) == 1 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::string line_eraser(std::size_t /*width*/) { return "\r\x1b[K"; }

void hold_own_window() {}

}  // namespace shatter
