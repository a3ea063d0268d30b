#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/output_file.h"
#include "outputs/options.h"

namespace shatter {

class Emission;

/// A command whose files the table lists.
enum class Producer { bake, fracture, preview };

/// How a user asks for an output.
enum class AskedBy { always, emit, target };

/// What sets a row apart from most.
enum class OutputTrait {
  needs_impacts,  ///< The simulation must look for them.
  mesh_only,      ///< It does not depend on the motion, so variants share it.
  reserved,       ///< A batch keeps its names free even for a recipe that does not ask for it.
};

struct OutputName {
  std::string_view key;     ///< Under `files` in the manifest.
  std::string_view suffix;  ///< Follows the stem. One that ends in a slash is a folder of files.
};

/// One row of the table of outputs.
struct OutputKind {
  std::string_view key;  ///< The word for `--emit` or `--target`.
  AskedBy asked_by = AskedBy::always;
  std::vector<Producer> producers;
  std::vector<OutputName> names;  ///< All that it may write.

  /// Null for the manifest, which lists the others, and so is the job's to close.
  OutputFiles (*emit)(Emission&) = nullptr;

  std::vector<std::string_view> needs;  ///< The keys of earlier rows that come with it.
  std::vector<OutputTrait> traits;

  [[nodiscard]] bool has(OutputTrait trait) const;
};

using OutputKinds = std::vector<const OutputKind*>;

/// Every output, in the order in which they are made and listed.
[[nodiscard]] std::span<const OutputKind> output_table();

/// The words that a command takes after `--emit` or `--target`.
[[nodiscard]] std::vector<std::string> output_choices(Producer producer, AskedBy asked_by);

/// The rows that a command has.
[[nodiscard]] OutputKinds outputs_of(Producer producer);

/// Those that it writes for these options, with the rows that they need.
[[nodiscard]] OutputKinds chosen_outputs(Producer producer, const OutputOptions& options);

/// The row with this key, or nullptr.
[[nodiscard]] const OutputKind* find_output(const OutputKinds& kinds, std::string_view key);

/// The name of each file that these rows may write. Folders are left out, and so are the files of
/// levels of detail past `level_count`, whose suffixes start with ".lod" and the level's number.
[[nodiscard]] std::vector<std::string> output_names(const OutputKinds& kinds,
                                                    const std::string& stem,
                                                    std::size_t level_count = SIZE_MAX);

/// The name of a bake's or a fracture's manifest.
[[nodiscard]] std::string manifest_name(Producer producer, const std::string& stem);

}  // namespace shatter
