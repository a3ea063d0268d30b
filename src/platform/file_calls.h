// The calls on files that each system makes in its own way. Paths are UTF-8, of any length. An int
// that is returned is 0 or an errno value, on Windows too.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.h"
#include "platform/scratch_stream.h"

namespace shatter {

#ifdef _WIN32
inline constexpr bool has_windows_names = true;
#else
inline constexpr bool has_windows_names = false;
#endif

/// An errno value in words.
[[nodiscard]] std::string cause_text(int error_number);

struct FileStatus {
  FileKind kind = FileKind::missing;
  int error = 0;  ///< Why it counts as missing.
  bool is_pipe = false;
  bool is_read_only = false;
  unsigned permissions = 0;  ///< For set_permissions().
  std::uint64_t size = 0;
  std::array<std::uint64_t, 2> identity{};  ///< Its volume, and its number there.
  std::array<long long, 2> change_time{};
};

/// Of what `path` leads to, through any links.
[[nodiscard]] FileStatus status_of(const std::string& path);

[[nodiscard]] bool is_link(const std::string& path);

/// The whole path, with slashes and through every link, as far as it exists. Empty on failure.
[[nodiscard]] std::string resolved_path(const std::string& path);

[[nodiscard]] int list_folder(const std::string& folder, std::vector<std::string>& names);

/// Null on failure, with errno set.
[[nodiscard]] CStream open_to_read(const std::string& path);

/// Fails if anything is at `path`.
[[nodiscard]] int write_new_file(const std::string& path, std::string_view bytes);

/// Makes the folders above it as well. One that is there already is no failure.
[[nodiscard]] int make_folders(const std::string& folder);

[[nodiscard]] int check_writable(const std::string& folder);

/// EBUSY if another program holds a file so that it cannot be replaced, and does not soon let go.
[[nodiscard]] int wait_until_replaceable(const std::string& path);

/// Gives a file the name `backup`. Where it can, it also keeps its own, so that a reader never
/// finds its place empty.
[[nodiscard]] int back_up(const std::string& path, const std::string& backup);

/// Replaces any file at `to`.
int move_file(const std::string& from, const std::string& to);

[[nodiscard]] int make_link(const std::string& link, const std::string& target);

/// Does nothing on Windows, where a file takes those of its folder.
void set_permissions(const std::string& path, unsigned permissions);

void remove_file(const std::string& path);
void remove_empty_folder(const std::string& folder);

/// A lock on a file, which the system frees when its process dies.
using FileLock = std::intptr_t;

/// Makes the file if it is missing. EWOULDBLOCK if another holds it.
[[nodiscard]] int try_lock(const std::string& path, FileLock& lock);

/// Frees the lock, and removes its file unless another has taken it meanwhile.
void remove_lock(const std::string& path, FileLock lock);

}  // namespace shatter
