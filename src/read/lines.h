#pragma once

#include <string_view>

#include "base/cancellation.h"
#include "base/text.h"

namespace shatter {

/// Walks the lines of decoded text that hold anything, and knows their numbers.
class Lines {
 public:
  Lines(std::string_view text, std::string_view path) : rest_(text), where_{path, 0} {}

  /// The next line that is not blank, trimmed; empty at the end.
  std::string_view next() {
    while (!rest_.empty()) {
      if (++where_.line % 4096 == 0) throw_if_cancelled();
      const std::string_view line = trimmed(take_until(rest_, '\n'));
      if (!line.empty()) return line;
    }
    return {};
  }

  /// The same, with everything from a "#" on left out.
  std::string_view next_uncommented() {
    for (std::string_view line = next(); !line.empty(); line = next()) {
      line = without_comment(line);
      if (!line.empty()) return line;
    }
    return {};
  }

  [[nodiscard]] const FileLine& where() const { return where_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  /// Keeps the "#" of "1.#INF" and "1.#QNAN", which must not be taken for 1.
  static std::string_view without_comment(std::string_view line) {
    std::size_t mark = line.find('#');
    while (mark != line.npos && mark > 0 && (line[mark - 1] == '.' || line[mark - 1] == ',')) {
      mark = line.find('#', mark + 1);
    }
    return trimmed(line.substr(0, mark));
  }

 private:
  std::string_view rest_;
  FileLine where_;
};

}  // namespace shatter
