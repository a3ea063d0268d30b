#include "platform/write_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <set>

#include "base/fail.h"
#include "base/hash.h"
#include "platform/staging.h"

namespace shatter {
namespace {

/// The input that `path` is, if any.
const InputRecord* input_at(const std::string& path, const std::vector<InputRecord>& inputs) {
  struct stat output {};
  if (::stat(identity_of(path).c_str(), &output) != 0) return nullptr;
  for (const InputRecord& input : inputs) {
    struct stat status {};
    if (::stat(input.path.c_str(), &status) != 0) continue;
    if (status.st_dev == output.st_dev && status.st_ino == output.st_ino) return &input;
  }
  return nullptr;
}

/// The folders from `folder` up that do not exist yet, deepest first.
std::vector<std::filesystem::path> missing_folders(std::filesystem::path folder) {
  std::vector<std::filesystem::path> missing;
  for (std::error_code error; folder.has_relative_path() && !std::filesystem::exists(folder, error);
       folder = folder.parent_path()) {
    missing.push_back(folder);
  }
  return missing;
}

/// Writes `bytes` to `path`, and blames a failure on `final_path`.
void write_whole(const std::string& path, std::string_view bytes, const std::string& final_path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) fail_to_write(final_path, errno);
  while (!bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) {
      const int cause = written < 0 ? errno : ENOSPC;
      ::close(file);
      fail_to_write(final_path, cause);
    }
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  if (::close(file) != 0) fail_to_write(final_path, errno);
}

/// One file on its way from the staging folder to its place.
struct FileMove {
  std::string staged, backup, place;
  bool backed_up = false;
  bool placed = false;
};

void carry_out(FileMove& move) {
  check_replaceable(move.place);
  struct stat status {};
  if (::lstat(move.place.c_str(), &status) == 0) {
    // With a second link, a reader never finds the place empty. Some file systems have none.
    move.backed_up = ::link(move.place.c_str(), move.backup.c_str()) == 0 ||
                     ::rename(move.place.c_str(), move.backup.c_str()) == 0;
    if (!move.backed_up) fail_to_write(move.place, errno);
  }
  move.placed = ::rename(move.staged.c_str(), move.place.c_str()) == 0;
  if (!move.placed) fail_to_write(move.place, errno);
}

void undo(const FileMove& move) {
  if (move.backed_up) {
    ::rename(move.backup.c_str(), move.place.c_str());
  } else if (move.placed) {
    ::unlink(move.place.c_str());
  }
}

}  // namespace

/// The files of one folder. Until `kept`, its end puts everything back.
struct Replacement::Step {
  std::set<std::filesystem::path, std::greater<>> new_folders;  ///< Each before its parent.
  std::optional<Staging> staging;
  std::vector<FileMove> moves;
  bool kept = false;

  Step() = default;
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  ~Step() {
    if (kept) return;
    for (const FileMove& move : moves) undo(move);
    staging.reset();
    for (const std::filesystem::path& made : new_folders) ::rmdir(made.c_str());
  }

  void stage_and_move(const std::string& folder, const std::vector<const OutputFile*>& files,
                      const Cancelled& cancelled) {
    const Staging& area = staging.emplace(folder, files.back()->name, cancelled);
    for (const OutputFile* file : files) {
      const std::string number = std::to_string(moves.size());
      moves.push_back(
          {area.path("new" + number), area.path("old" + number), path_in(folder, file->name)});
      write_whole(moves.back().staged, file->bytes, moves.back().place);
      stop_if(cancelled);
    }
    for (FileMove& move : moves) {
      std::error_code error;
      std::filesystem::create_directories(std::filesystem::path(move.place).parent_path(), error);
      if (error) fail_to_write(move.place, error.value());
      carry_out(move);
    }
  }
};

Replacement::Replacement() = default;

Replacement::~Replacement() {
  while (!steps_.empty()) steps_.pop_back();
}

void Replacement::keep() {
  for (const std::unique_ptr<Step>& step : steps_) step->kept = true;
  steps_.clear();
}

void check_output_folder(const std::string& folder) {
  const std::vector<std::filesystem::path> missing = missing_folders(folder);
  std::filesystem::path existing = missing.empty() ? folder : missing.back().parent_path().string();
  if (existing.empty()) existing = ".";
  std::error_code error;
  if (!std::filesystem::is_directory(existing, error)) {
    fail(ErrorKind::output, "cannot write to {}: {} is not a folder", folder, existing.string());
  }
  if (::access(existing.c_str(), W_OK | X_OK) != 0) fail_to_write(folder, errno);
}

void check_replaceable(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode)) return;
  fail(ErrorKind::output, "cannot write {}: it is {}, not a file. Earlier output is unchanged",
       path, S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
}

void check_inputs_are_safe(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<InputRecord>& inputs) {
  for (const std::string& name : names) {
    const std::string path = path_in(folder, name);
    if (const InputRecord* input = input_at(path, inputs)) {
      fail(ErrorKind::request,
           "writing {} would replace the input {}; choose another folder with -o, or another name",
           path, input->path);
    }
  }
}

void Replacement::add(const std::string& folder, const OutputFiles& files,
                      const std::vector<InputRecord>& inputs, const Cancelled& cancelled) {
  std::vector<const OutputFile*> wanted;
  std::set<std::string_view> names;
  auto step = std::make_unique<Step>();
  for (const OutputFile& file : files) {
    if (!names.insert(file.name).second) {
      fail(ErrorKind::request, "two outputs would be named {}; choose another name", file.name);
    }
    const std::string path = path_in(folder, file.name);
    if (const InputRecord* input = input_at(path, inputs)) {
      if (input->hash == hash_of(file.bytes)) continue;  // A copy of itself, such as a texture.
      check_inputs_are_safe(folder, {file.name}, inputs);
    }
    wanted.push_back(&file);
    for (auto& missing : missing_folders(std::filesystem::path(path).parent_path())) {
      step->new_folders.insert(std::move(missing));
    }
  }
  if (wanted.empty()) return;
  step->stage_and_move(folder, wanted, cancelled);
  steps_.push_back(std::move(step));
}

void Replacement::add_file(const std::string& path, std::string bytes,
                           const std::vector<InputRecord>& inputs) {
  // A link, such as /dev/stdout, must not be replaced itself.
  std::error_code error;
  std::filesystem::path place = path;
  if (std::filesystem::is_symlink(place, error)) place = std::filesystem::canonical(place, error);
  if (place.filename().empty())
    fail(ErrorKind::output, "cannot write {}: it does not name a file", path);
  const std::string folder = place.has_parent_path() ? place.parent_path().string() : ".";
  add(folder, {{"", place.filename().string(), std::move(bytes)}}, inputs);
}

void write_files(const std::string& folder, const OutputFiles& files,
                 const std::vector<InputRecord>& inputs, const Cancelled& cancelled) {
  Replacement replacement;
  replacement.add(folder, files, inputs, cancelled);
  replacement.keep();
}

void write_file(const std::string& path, std::string bytes,
                const std::vector<InputRecord>& inputs) {
  Replacement replacement;
  replacement.add_file(path, std::move(bytes), inputs);
  replacement.keep();
}

void link_to(const std::string& link, const std::string& target) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(target, error);
  if (std::error_code none; std::filesystem::is_symlink(link, none)) ::unlink(link.c_str());
  if (!error) std::filesystem::create_symlink(whole, link, error);
  if (error) fail_to_write(link, error.value());
}

void touch(const std::string& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::string identity_of(const std::string& path) {
  // A step at a time, since "new/../link" leads through the link once "new" has been made.
  std::error_code error;
  std::filesystem::path place;
  for (const std::filesystem::path& step : std::filesystem::absolute(path, error)) {
    place = std::filesystem::weakly_canonical(place / step, error);
    if (error) return path;
  }
  return place.string();
}

}  // namespace shatter
