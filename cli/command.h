#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "base/value.h"
#include "base/warnings.h"
#include "read/input_files.h"
#include "recipe/override.h"

namespace shatter {
class Keys;
}

namespace shatter::cli {

/// One use of a command.
struct Invocation {
  std::vector<std::string> operands;
  std::string out = "out";
  Overrides overrides;  ///< From `--set` and the flags of Command::recipe_keys, for load_recipe().
  int threads = 0;
  bool json = false;
  bool quiet = false;

  InputFiles inputs;  ///< Read everything through this, and no output will replace it.
  Warnings warnings;  ///< Printed when the command ends, even if it fails.

  /// Draws the progress bar, if there is one. Never empty.
  std::function<void(std::string_view stage, double fraction)> progress;
};

/// What a command leaves to be written and printed.
struct Outcome {
  OutputFiles files;    ///< Written to the output folder: all of them, or none.
  Value report;         ///< Printed for --json, with "files" and "warnings" added if missing.
  std::string text;     ///< The answer, if that is text. Printed on stdout, but not for --json.
  std::string summary;  ///< Printed on stderr, but not for --quiet.
  int exit_code = 0;

  /// From a command that has placed files itself: makes them final, once the report is printed.
  std::function<void()> keep_files;
};

/// A command's flags and its work. Every command also takes --threads, --json and --quiet.
struct Command {
  enum class Operands { one, at_most_one, any };

  std::string name;
  std::string purpose;                ///< One line for the help.
  std::vector<std::string> examples;  ///< Whole command lines.

  std::string operand;  ///< Such as "MESH"; empty if it takes none.
  std::string operand_help;
  Operands operands = Operands::one;

  bool takes_out = true;  ///< Whether it has `-o`.

  /// The recipe keys whose flags it offers, such as "seed", "repair" or "output.emit". With any, it
  /// also has `--set`.
  std::vector<std::string> recipe_keys;

  /// Lists flags of its own, as keys with KeyBuilder::flag. They are checked and stored before
  /// `run`, so both functions capture one std::shared_ptr to the options. A bool is a flag with no
  /// value.
  std::function<void(Keys&)> own_flags;

  /// Reports a failure by throwing an Error.
  std::function<Outcome(Invocation&)> run;
};

/// In the order of the help.
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace shatter::cli
