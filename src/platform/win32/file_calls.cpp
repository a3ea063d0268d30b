#include "platform/file_calls.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <chrono>

#include "platform/win32/wide.h"
#include "platform/write_files.h"

namespace shatter {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Long enough for a virus scanner or an engine's importer to finish with a file.
constexpr std::chrono::milliseconds patience_with_readers{3000};

/// A name is refused to everyone for a moment while it is being removed.
constexpr std::chrono::milliseconds patience_with_removal{200};

int cause_of(BOOL succeeded) { return succeeded ? 0 : last_errno(); }

/// Opens a file or a folder, and stands in no other program's way.
Handle open_existing(const std::wstring& path, DWORD access, DWORD flags = 0) {
  return owned(::CreateFileW(path.c_str(), access, share_all, nullptr, OPEN_EXISTING,
                             FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
}

/// Repeats `attempt` for as long as it fails with `passing`, but no longer than `patience`.
template <typename Attempt>
int outwait(int passing, std::chrono::milliseconds patience, const Attempt& attempt) {
  for (const auto end = std::chrono::steady_clock::now() + patience;; ::Sleep(10)) {
    const int cause = attempt();
    if (cause != passing || std::chrono::steady_clock::now() > end) return cause;
  }
}

/// Of a native path. Empty for a drive.
std::wstring folder_above(const std::wstring& path) {
  const std::size_t slash = path.rfind(L'\\', path.find_last_not_of(L'\\'));
  if (slash == path.npos || slash < std::wstring_view(LR"(\\?\C:)").size()) return L"";
  return path.substr(0, path[slash - 1] == L':' ? slash + 1 : slash);
}

int make_native_folders(const std::wstring& folder) {
  const auto make = [&] {
    const int cause = cause_of(::CreateDirectoryW(folder.c_str(), nullptr));
    if (cause == 0) return 0;
    const DWORD attributes = ::GetFileAttributesW(folder.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return cause == EEXIST ? ENOENT : cause;
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? 0 : ENOTDIR;
  };
  const int cause = outwait(EACCES, patience_with_removal, make);
  if (cause != ENOENT || folder_above(folder).empty()) return cause;
  const int cause_above = make_native_folders(folder_above(folder));
  return cause_above != 0 ? cause_above : make();
}

}  // namespace

FileStatus status_of(const std::string& path) {
  const std::wstring native = native_path(path);
  if (native.starts_with(LR"(\\.\)")) return {.kind = FileKind::other};  // Such as CON or NUL.
  const Handle file = open_existing(native, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || !::GetFileInformationByHandle(file.get(), &facts)) return {.error = last_errno()};
  FILE_BASIC_INFO times{};
  ::GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times);
  const auto joined = [](std::uint64_t high, std::uint64_t low) { return high << 32 | low; };
  const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  FileStatus status{
      .kind = is_folder ? FileKind::folder : FileKind::file,
      .is_read_only = (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0,
      .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
      .identity = {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
      .change_time = {times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart}};

  // Some network and cloud drives give every file the number 0, or -1.
  if (status.identity[1] + 1 <= 1)
    status.identity[1] = std::hash<std::string>()(resolved_path(path));
  return status;
}

bool is_link(const std::string& path) {
  // Other reparse points, such as files in a cloud drive, are the files themselves.
  const Handle file =
      open_existing(native_path(path), FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
  FILE_ATTRIBUTE_TAG_INFO tag{};
  return file &&
         ::GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof tag) &&
         (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(tag.ReparseTag);
}

std::string resolved_path(const std::string& path) {
  const std::wstring whole = native_path(path);
  for (std::wstring known = whole; !known.empty(); known = folder_above(known)) {
    const Handle file = open_existing(known, FILE_READ_ATTRIBUTES);
    if (!file) continue;
    const std::wstring real = wide_result([&](wchar_t* buffer, DWORD size) {
      return ::GetFinalPathNameByHandleW(file.get(), buffer, size, 0);
    });
    if (real.empty()) break;
    const std::string start = with_plain_separators(from_wide(real));
    const std::size_t rest = whole.find_first_not_of(L'\\', known.size());
    return rest == whole.npos ? start : path_in(start, with_slashes(from_wide(whole.substr(rest))));
  }
  return with_plain_separators(from_wide(whole));
}

int list_folder(const std::string& folder, std::vector<std::string>& names) {
  std::wstring pattern = native_path(folder);
  if (pattern.empty()) return ENOENT;
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW found{};
  const HANDLE search = ::FindFirstFileW(pattern.c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) {
    return ::GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_errno();  // An empty drive.
  }
  do {
    std::string name = from_wide(found.cFileName);
    if (name != "." && name != "..") names.push_back(std::move(name));
  } while (::FindNextFileW(search, &found));
  const int cause = ::GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_errno();
  ::FindClose(search);
  return cause;
}

CStream open_to_read(const std::string& path) {
  // An editor may be in the middle of saving it.
  Handle file;
  errno = outwait(EBUSY, patience_with_readers, [&] {
    file = open_existing(native_path(path), GENERIC_READ);
    return cause_of(file != nullptr);
  });
  if (!file) return {nullptr, std::fclose};
  const int number = ::_open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), _O_RDONLY);
  return {number < 0 ? nullptr : ::_fdopen(number, "rb"), std::fclose};
}

int write_new_file(const std::string& path, std::string_view bytes) {
  Handle file = owned(::CreateFileW(native_path(path).c_str(), GENERIC_WRITE, share_all, nullptr,
                                    CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!file) return last_errno();
  constexpr std::size_t most_at_once = 16 << 20;  // Network drives refuse much more.
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
    if (!::WriteFile(file.get(), bytes.data(), size, &written, nullptr)) return last_errno();
    if (written == 0) return ENOSPC;
  }
  return cause_of(::CloseHandle(file.release()));
}

int make_folders(const std::string& folder) { return make_native_folders(native_path(folder)); }

int check_writable(const std::string& folder) {
  // Only a refusal counts, since drives differ in what else they say to this.
  const bool opens = open_existing(native_path(folder), FILE_ADD_SUBDIRECTORY) != nullptr;
  const int cause = cause_of(opens);
  return cause == EACCES || cause == EROFS ? cause : 0;
}

int wait_until_replaceable(const std::string& path) {
  const int cause = outwait(EBUSY, patience_with_readers, [&] {
    const Handle file = open_existing(native_path(path), DELETE, FILE_FLAG_OPEN_REPARSE_POINT);
    return cause_of(file != nullptr);
  });
  return cause == EBUSY ? cause : 0;
}

int back_up(const std::string& path, const std::string& backup) {
  // A file that is open can at best be moved away, and never be moved over.
  return move_file(path, backup);
}

int move_file(const std::string& from, const std::string& to) {
  const auto move = [&] {
    return cause_of(::MoveFileExW(native_path(from).c_str(), native_path(to).c_str(),
                                  MOVEFILE_REPLACE_EXISTING));
  };
  // An open `from` gives the one, and an open `to` the other.
  const int cause = outwait(EBUSY, patience_with_readers, move);
  return cause == EACCES ? outwait(EACCES, patience_with_readers, move) : cause;
}

int make_link(const std::string& link, const std::string& target) {
  constexpr DWORD in_developer_mode = 2;  // SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE
  const DWORD kind = kind_of_file(target) == FileKind::folder ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0;
  return cause_of(::CreateSymbolicLinkW(native_path(link).c_str(), native_path(target).c_str(),
                                        kind | in_developer_mode));
}

void set_permissions(const std::string& /*path*/, unsigned /*permissions*/) {}

void remove_file(const std::string& path) {
  const std::wstring native = native_path(path);
  if (::DeleteFileW(native.c_str()) || last_errno() != EACCES) return;
  if (is_link(path) && ::RemoveDirectoryW(native.c_str())) return;

  // Version control leaves files read-only.
  ::SetFileAttributesW(native.c_str(), FILE_ATTRIBUTE_NORMAL);
  ::DeleteFileW(native.c_str());
}

void remove_empty_folder(const std::string& folder) {
  ::RemoveDirectoryW(native_path(folder).c_str());
}

int try_lock(const std::string& path, FileLock& lock) {
  // The lock is to have the file open, and share it with no one.
  const int cause = outwait(EACCES, patience_with_removal, [&] {
    const HANDLE file = ::CreateFileW(native_path(path).c_str(), GENERIC_WRITE, 0, nullptr,
                                      OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    lock = reinterpret_cast<FileLock>(file);
    return cause_of(file != INVALID_HANDLE_VALUE);
  });
  return cause == EBUSY ? EWOULDBLOCK : cause;
}

void remove_lock(const std::string& path, FileLock lock) {
  ::CloseHandle(reinterpret_cast<HANDLE>(lock));  // NOLINT(performance-no-int-to-ptr)
  ::DeleteFileW(native_path(path).c_str());
}

void touch(const std::string& path) {
  FILETIME now{};
  ::GetSystemTimePreciseAsFileTime(&now);
  if (const Handle file = open_existing(native_path(path), FILE_WRITE_ATTRIBUTES)) {
    ::SetFileTime(file.get(), nullptr, &now, &now);
  }
}

}  // namespace shatter
