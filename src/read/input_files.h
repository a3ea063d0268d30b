#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// A file that a run read, or looked for.
struct InputRecord {
  std::string path;  ///< As it was opened.
  std::string hash;  ///< hash_of() its bytes; empty if it was not there.

  [[nodiscard]] bool found() const { return !hash.empty(); }
};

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

/// XXH3's 64 bits, as 16 hexadecimal digits.
[[nodiscard]] std::string hash_of(std::string_view bytes);

/// Whether these are the few lines that Git LFS leaves in place of a file that it has not fetched.
[[nodiscard]] bool is_lfs_pointer(std::string_view bytes);

}  // namespace shatter
