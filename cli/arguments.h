#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace shatter::cli {

/// What the command line asks for: a command to run, or else a text to print.
struct Request {
  const Command* command = nullptr;
  Invocation invocation;
  std::string text;
};

/// Stores the command's own flags as well. Throws a request error for a bad command line.
[[nodiscard]] Request parse_arguments(const std::vector<std::string>& arguments,
                                      const std::vector<Command>& commands);

}  // namespace shatter::cli
