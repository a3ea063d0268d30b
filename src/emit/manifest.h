#pragma once

#include <string>
#include <string_view>

#include "base/input_record.h"
#include "base/output_file.h"
#include "base/value.h"
#include "scene/shards.h"

namespace shatter {

inline constexpr int manifest_format_version = 1;

/// Sets `shards` and `bonds`, and `chunks` if some shards were cut again.
void add_shards(Value& manifest, const Fracture& fracture);

/// Each input by base name and hash. The hash is null for one that was looked for in vain.
[[nodiscard]] Value input_list(const std::vector<InputRecord>& inputs);

/// Sets `files` and `hashes`.
void list_files(Value& manifest, const OutputFiles& files);

/// A hash of all that a manifest says, other than its `checksum`. It does not depend on the layout
/// of the text or the order of keys, so a manifest survives a JSON formatter.
[[nodiscard]] std::string checksum_of(const Value& manifest);

/// Adds the checksum, and gives the text to write.
[[nodiscard]] std::string manifest_text(Value manifest);

/// Throws an input error that names `path` unless `text` is a manifest of a version that we know,
/// whose `files` are names inside its own folder.
[[nodiscard]] Value parse_manifest(std::string_view text, const std::string& path);

/// The manifest's figures, without the lists that grow with the shards or the frames.
[[nodiscard]] Value figures_of(const Value& manifest);

}  // namespace shatter
