// Paths are UTF-8 text. MinGW's std::filesystem garbles that, so code for both systems does
// without.
#pragma once

#include <string>
#include <string_view>

namespace shatter {

/// "vase.obj" for "models/vase.obj".
[[nodiscard]] std::string base_name(std::string_view path);

/// The same, but split only where this system splits it.
[[nodiscard]] std::string last_name(std::string_view path);

/// "models" for "models/vase.obj" or "models/old/". Empty for a bare name, and a root for itself.
[[nodiscard]] std::string folder_of(std::string_view path);

/// "vase" for "models/vase.obj".
[[nodiscard]] std::string stem_of(std::string_view path);

/// "obj" for "models/vase.OBJ".
[[nodiscard]] std::string extension_of(std::string_view path);

/// The same text for all names that differ only in the case of their letters, in any script, and so
/// are one file on Windows.
[[nodiscard]] std::string caseless(std::string_view name);

/// Whether `path` starts from a root or, on Windows, from a drive.
[[nodiscard]] bool is_rooted(std::string_view path);

/// The path of a file that `referrer` names as `reference`, which is relative to the folder of
/// `referrer` unless it is absolute. Backslashes count as slashes.
[[nodiscard]] std::string path_beside(std::string_view referrer, std::string_view reference);

/// `name` in `folder`.
[[nodiscard]] std::string path_in(const std::string& folder, const std::string& name);

/// `path` with a slash for each backslash.
[[nodiscard]] std::string with_slashes(std::string_view path);

/// `path` with slashes between its folders. Only on Windows does a backslash part them too.
[[nodiscard]] std::string with_plain_separators(std::string_view path);

}  // namespace shatter
