#include "platform/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <limits>
#include <system_error>

#include "base/fail.h"
#include "base/paths.h"
#include "platform/file_calls.h"

namespace shatter {
namespace {

/// Room for the largest mesh allowed, written as text.
constexpr std::uint64_t max_input_bytes =
    std::min<std::uint64_t>(std::uint64_t{8} << 30, std::numeric_limits<std::size_t>::max() / 2);

[[noreturn]] void fail_to_read(const std::string& path, int cause) {
  if (cause == ENOENT) fail(ErrorKind::input, "{}: no such file", path);
  fail(ErrorKind::input, "{}: cannot be read: {}", path, cause_text(cause));
}

int add_files_under(const std::string& folder, std::vector<std::string>& paths) {
  std::vector<std::string> names;
  if (const int cause = list_folder(folder, names)) return cause;
  for (const std::string& name : names) {
    if (name.starts_with('.')) continue;
    const std::string path = path_in(folder, name);
    if (kind_of_file(path) != FileKind::folder) {
      paths.push_back(path);
    } else if (const int cause = is_link(path) ? 0 : add_files_under(path, paths)) {
      return cause;
    }
  }
  return 0;
}

}  // namespace

std::string cause_text(int error_number) {
  if (has_windows_names && error_number == EBUSY) return "it is open in another program";
  return std::generic_category().message(error_number);
}

FileKind kind_of_file(const std::string& path) { return status_of(path).kind; }

std::string load_bytes(const std::string& path) {
  const FileStatus status = status_of(path);
  if (status.kind == FileKind::missing) fail_to_read(path, status.error);
  if (status.kind == FileKind::folder) fail(ErrorKind::input, "{}: is a folder, not a file", path);
  if (status.kind == FileKind::other && !status.is_pipe) {
    fail(ErrorKind::input, "{}: is a device or a socket, not a file", path);
  }
  const CStream file = open_to_read(path);
  if (!file) fail_to_read(path, errno);

  // One byte more than expected, to meet the end at once. A pipe has no size, and takes more turns.
  std::string bytes;
  std::size_t filled = 0;
  for (std::uint64_t room = status.size + 1; filled == bytes.size(); room = 2 * room + 4096) {
    if (room > max_input_bytes) {
      fail(ErrorKind::request, "{}: is over the limit of {} GiB", path, max_input_bytes >> 30);
    }
    bytes.resize(static_cast<std::size_t>(room));
    filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get());
  }
  if (std::ferror(file.get()) != 0) fail_to_read(path, errno);
  bytes.resize(filled);
  return bytes;
}

std::optional<std::string> saved_bytes(const std::string& path) {
  if (kind_of_file(path) != FileKind::file) return std::nullopt;
  try {
    return load_bytes(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  (void)list_folder(folder, names);
  return names;
}

std::vector<std::string> files_under(const std::string& folder) {
  std::vector<std::string> paths;
  if (const int cause = add_files_under(folder, paths)) {
    fail(ErrorKind::input, "{}: cannot be searched: {}", folder, cause_text(cause));
  }
  std::ranges::sort(paths);
  return paths;
}

FileStamp stamp_of(const std::string& path) {
  const FileStatus status = status_of(path);
  return {static_cast<long long>(status.identity[1]), static_cast<long long>(status.size),
          status.change_time[0], status.change_time[1]};
}

}  // namespace shatter
