#pragma once

#include <string>

namespace shatter {

/// An option that names a file. The recipe sets `path`, and the pipeline loads `content` before the
/// stage runs, so that no stage but `read` opens a file.
template <typename Content>
struct FromFile {
  std::string path;  ///< Empty when the option is not set.
  Content content;
};

}  // namespace shatter
