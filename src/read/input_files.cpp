#include "read/input_files.h"

#include <algorithm>

#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"

namespace shatter {
namespace {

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

bool is_lfs_pointer(std::string_view bytes) {
  return bytes.starts_with("version https://git-lfs.");
}

}  // namespace shatter
