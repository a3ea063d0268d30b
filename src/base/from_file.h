#pragma once

#include <string>

namespace shatter {

/// An option that names a file. A recipe sets only `path`. A job loads `content` into the copy of
/// the options that it hands to a stage, so that no stage opens a file.
template <typename Content>
struct FromFile {
  std::string path;  ///< Empty when the option is not set.
  Content content;
};

}  // namespace shatter
