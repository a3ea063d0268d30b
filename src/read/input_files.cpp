#include "read/input_files.h"

#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/fail.h"
#include "read/text.h"

namespace shatter {
namespace {

/// Room for the largest mesh allowed, written as text.
constexpr std::size_t max_input_bytes = std::size_t{8} << 30;

[[noreturn]] void fail_to_read(const std::string& path) {
  if (errno == ENOENT) fail(ErrorKind::input, "{}: no such file", path);
  fail(ErrorKind::input, "{}: cannot be read: {}", path, std::generic_category().message(errno));
}

std::string load_bytes(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) fail_to_read(path);
  if (S_ISDIR(status.st_mode)) fail(ErrorKind::input, "{}: is a folder, not a file", path);
  if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) {
    fail(ErrorKind::input, "{}: is a device or a socket, not a file", path);
  }
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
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

/// Refuses what a failed download or checkout leaves under the name of the real file.
void refuse_stand_ins(const std::string& path, std::string_view bytes) {
  if (bytes.empty()) fail(ErrorKind::input, "{}: the file is empty", path);
  if (is_lfs_pointer(bytes)) {
    fail(ErrorKind::input, "{}: is a Git LFS pointer, not the file itself; run `git lfs pull`",
         path);
  }
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\x1f\x8b\x08")) {
    fail(ErrorKind::input, "{}: is a compressed archive; unpack it first", path);
  }
  const std::string start = lower_case(trimmed(decode_text(std::string(bytes.substr(0, 256)))));
  if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
    fail(ErrorKind::input, "{}: is an HTML page, not the file itself; download it again", path);
  }
}

}  // namespace

std::string InputFiles::read(const std::string& path) {
  record(path, "");
  std::string bytes = load_bytes(path);
  record(path, hash_of(bytes));
  refuse_stand_ins(path, bytes);
  return bytes;
}

std::string InputFiles::read_text(const std::string& path) { return decode_text(read(path)); }

std::optional<std::string> InputFiles::read_if_usable(const std::string& path) {
  try {
    return read(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void InputFiles::record(const std::string& path, std::string hash) {
  const auto known = std::find_if(records_.begin(), records_.end(),
                                  [&](const InputRecord& other) { return other.path == path; });
  if (known == records_.end()) {
    records_.push_back({path, std::move(hash)});
  } else {
    known->hash = std::move(hash);
  }
}

std::string hash_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

bool is_lfs_pointer(std::string_view bytes) {
  return bytes.starts_with("version https://git-lfs.");
}

}  // namespace shatter
