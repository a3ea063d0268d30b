#pragma once

#include <string>
#include <vector>

namespace shatter {

/// A finished file that has not been written yet.
struct OutputFile {
  std::string key;   ///< Its key under `files` in the manifest.
  std::string name;  ///< Its name in the output folder.
  std::string bytes;
};

using OutputFiles = std::vector<OutputFile>;

}  // namespace shatter
