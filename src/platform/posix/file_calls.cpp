#include "platform/file_calls.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "platform/write_files.h"

namespace shatter {
namespace {

int cause_of(int result) { return result == 0 ? 0 : errno; }

}  // namespace

FileStatus status_of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {.error = errno};
  return {.kind = S_ISREG(status.st_mode)   ? FileKind::file
                  : S_ISDIR(status.st_mode) ? FileKind::folder
                                            : FileKind::other,
          .is_pipe = S_ISFIFO(status.st_mode),
          .is_read_only = (status.st_mode & S_IWUSR) == 0,
          .permissions = status.st_mode & ~S_IFMT,
          .size = static_cast<std::uint64_t>(status.st_size),
          .identity = {status.st_dev, status.st_ino},
          .change_time = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

bool is_link(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_symlink(path, error);
}

std::string resolved_path(const std::string& path) {
  // A step at a time, since "new/../link" leads through the link once "new" has been made.
  std::error_code error;
  std::filesystem::path place;
  for (const std::filesystem::path& step : std::filesystem::absolute(path, error)) {
    place = std::filesystem::weakly_canonical(place / step, error);
    if (error) return "";
  }
  return place.string();
}

int list_folder(const std::string& folder, std::vector<std::string>& names) {
  std::error_code error;
  for (std::filesystem::directory_iterator it(folder, error), end; !error && it != end;
       it.increment(error)) {
    names.push_back(it->path().filename().string());
  }
  return error.value();
}

CStream open_to_read(const std::string& path) {
  return {std::fopen(path.c_str(), "rbe"), std::fclose};
}

int write_new_file(const std::string& path, std::string_view bytes) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return errno;
  while (!bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) {
      const int cause = written < 0 ? errno : ENOSPC;
      ::close(file);
      return cause;
    }
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return cause_of(::close(file));
}

int make_folders(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error.value();
}

int check_writable(const std::string& folder) {
  return cause_of(::access(folder.c_str(), W_OK | X_OK));
}

int wait_until_replaceable(const std::string& /*path*/) { return 0; }

int back_up(const std::string& path, const std::string& backup) {
  // Some file systems have no second links.
  return ::link(path.c_str(), backup.c_str()) == 0 ? 0 : move_file(path, backup);
}

int move_file(const std::string& from, const std::string& to) {
  return cause_of(::rename(from.c_str(), to.c_str()));
}

int make_link(const std::string& link, const std::string& target) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(target, error);
  if (!error) std::filesystem::create_symlink(whole, link, error);
  return error.value();
}

void set_permissions(const std::string& path, unsigned permissions) {
  ::chmod(path.c_str(), permissions);
}

void remove_file(const std::string& path) { ::unlink(path.c_str()); }

void remove_empty_folder(const std::string& folder) { ::rmdir(folder.c_str()); }

int try_lock(const std::string& path, FileLock& lock) {
  const int file = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return errno;

  // Any other failure means a file system with no locks, where the best that we can do is go on.
  const bool taken = ::flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;

  // The last holder may have removed the file since we opened it.
  struct stat held {};
  struct stat named {};
  if (!taken && ::fstat(file, &held) == 0 && ::stat(path.c_str(), &named) == 0 &&
      held.st_ino == named.st_ino) {
    lock = file;
    return 0;
  }
  ::close(file);
  return EWOULDBLOCK;
}

void remove_lock(const std::string& path, FileLock lock) {
  remove_file(path);
  ::close(static_cast<int>(lock));
}

void touch(const std::string& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

}  // namespace shatter
