#pragma once

#include <stdexcept>
#include <string>

namespace shatter {

/// What went wrong. Each value is also the program's exit code.
enum class ErrorKind {
  output = 1,   ///< Output could not be written, or an internal fault.
  request = 2,  ///< A bad option or recipe, or a request past a limit.
  input = 3,    ///< An input file is missing or unusable.
  unmet = 4,    ///< A budget or the tolerance cannot be met, or a bake is damaged.
};

/// The exception that shatter throws. Its message names the cause and what to try.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace shatter
