#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace shatter {

enum class FileKind { missing, file, folder, other };

/// Of what `path` leads to, through any links.
[[nodiscard]] FileKind kind_of_file(const std::string& path);

/// The bytes of a file or a pipe. Throws an Error that names `path` and the cause.
[[nodiscard]] std::string load_bytes(const std::string& path);

/// The bytes of a regular file, whatever they are, or nothing if it cannot be read.
[[nodiscard]] std::optional<std::string> saved_bytes(const std::string& path);

/// What a folder holds, in no particular order; nothing if it cannot be read.
[[nodiscard]] std::vector<std::string> names_in(const std::string& folder);

/// The paths of all but folders in `folder` and below it, sorted. Names that begin with a dot are
/// passed over. Throws an input error if a folder cannot be searched.
[[nodiscard]] std::vector<std::string> files_under(const std::string& folder);

/// Differs after any write to a file, and is cheaper than its hash. All zero for a missing one.
using FileStamp = std::array<long long, 4>;

[[nodiscard]] FileStamp stamp_of(const std::string& path);

}  // namespace shatter
