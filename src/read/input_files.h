#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_record.h"

namespace shatter {

/// Opens every input of a run, and so knows all that the result depends on. Not thread-safe.
class InputFiles {
 public:
  /// A file's bytes. Throws an input error if it is missing, unreadable, empty, a folder, a Git LFS
  /// pointer, a web page or an archive.
  [[nodiscard]] std::string read(const std::string& path);

  /// The same, through decode_text().
  [[nodiscard]] std::string read_text(const std::string& path);

  /// For a file that the run can do without: nothing where read() would throw.
  [[nodiscard]] std::optional<std::string> read_if_usable(const std::string& path);

  /// Each path once, in the order of first use.
  [[nodiscard]] const std::vector<InputRecord>& records() const { return records_; }

 private:
  void record(const std::string& path, std::string hash);

  std::vector<InputRecord> records_;
};

/// Whether these are the few lines that Git LFS leaves in place of a file that it has not fetched.
[[nodiscard]] bool is_lfs_pointer(std::string_view bytes);

}  // namespace shatter
