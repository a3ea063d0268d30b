#pragma once

#include <string>
#include <string_view>

namespace shatter::testing {

/// The full path of a file in the source tree, such as "samples/cube.obj".
[[nodiscard]] std::string source_path(std::string_view relative);

[[nodiscard]] std::string read_bytes(const std::string& path);

/// A new, empty folder that is removed with its contents at the end of the test.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view relative) const;

  /// Writes a file, with any folders that it needs, and returns its full path.
  std::string write(std::string_view relative, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace shatter::testing
