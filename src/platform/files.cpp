#include "platform/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "base/fail.h"

namespace shatter {
namespace {

/// Room for the largest mesh allowed, written as text.
constexpr std::size_t max_input_bytes = std::size_t{8} << 30;

[[noreturn]] void fail_to_read(const std::string& path) {
  if (errno == ENOENT) fail(ErrorKind::input, "{}: no such file", path);
  fail(ErrorKind::input, "{}: cannot be read: {}", path, std::generic_category().message(errno));
}

}  // namespace

FileKind kind_of_file(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return FileKind::missing;
  if (S_ISREG(status.st_mode)) return FileKind::file;
  return S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other;
}

std::string load_bytes(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) fail_to_read(path);
  if (S_ISDIR(status.st_mode)) fail(ErrorKind::input, "{}: is a folder, not a file", path);
  if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) {
    fail(ErrorKind::input, "{}: is a device or a socket, not a file", path);
  }
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  if (!file) fail_to_read(path);

  // One byte more than expected, to meet the end at once. A pipe has no size, and takes more turns.
  std::string bytes;
  std::size_t filled = 0;
  for (auto room = static_cast<std::size_t>(status.st_size) + 1; filled == bytes.size();
       room = 2 * room + 4096) {
    if (room > max_input_bytes) {
      fail(ErrorKind::request, "{}: is over the limit of {} GiB", path, max_input_bytes >> 30);
    }
    bytes.resize(room);
    filled += std::fread(bytes.data() + filled, 1, room - filled, file.get());
  }
  if (std::ferror(file.get()) != 0) fail_to_read(path);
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
  std::error_code error;
  for (std::filesystem::directory_iterator it(folder, error), end; !error && it != end;
       it.increment(error)) {
    names.push_back(it->path().filename().string());
  }
  return names;
}

std::vector<std::string> files_under(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator it(folder, error), end; !error && it != end;
       it.increment(error)) {
    if (it->path().filename().string().starts_with('.')) {
      it.disable_recursion_pending();
    } else if (kind_of_file(it->path().string()) != FileKind::folder) {
      paths.push_back(it->path().string());
    }
  }
  if (error) fail(ErrorKind::input, "{}: cannot be searched: {}", folder, error.message());
  std::ranges::sort(paths);
  return paths;
}

FileStamp stamp_of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  return {static_cast<long long>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

}  // namespace shatter
