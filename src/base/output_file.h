#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatter {

/// A finished file that has not been written yet.
struct OutputFile {
  std::string key;   ///< Its key under `files` in the manifest.
  std::string name;  ///< Its name in the output folder. The table of outputs fills it in.
  std::string bytes;
};

using OutputFiles = std::vector<OutputFile>;

/// The file with a key, or nullptr.
[[nodiscard]] const OutputFile* find_file(const OutputFiles& files, std::string_view key);

void append_files(OutputFiles& files, OutputFiles more);

}  // namespace shatter
