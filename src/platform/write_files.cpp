#include "platform/write_files.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <optional>
#include <set>

#include "base/fail.h"
#include "base/hash.h"
#include "base/paths.h"
#include "platform/file_calls.h"
#include "platform/places.h"
#include "platform/staging.h"
#include "platform/windows_names.h"

namespace shatter {
namespace {

/// The input that `path` is, if any.
const InputRecord* input_at(const std::string& path, const std::vector<InputRecord>& inputs) {
  const FileStatus output = status_of(identity_of(path));
  if (output.kind == FileKind::missing) return nullptr;
  for (const InputRecord& input : inputs) {
    const FileStatus status = status_of(input.path);
    if (status.kind != FileKind::missing && status.identity == output.identity) return &input;
  }
  return nullptr;
}

void check_written(const std::string& path, int cause) {
  if (cause != 0) fail_to_write(path, cause);
}

void check_name_is_allowed(const std::string& path) {
  const std::string fault = has_windows_names ? fault_in_windows_path(path) : "";
  if (fault.empty()) return;
  fail(ErrorKind::request, "cannot write {}: {}; choose another folder or name", path, fault);
}

/// One file on its way from the staging folder to its place.
struct FileMove {
  std::string staged, backup, place;
  bool backed_up = false;
  bool placed = false;
};

void carry_out(FileMove& move) {
  check_replaceable(move.place);
  if (kind_of_file(move.place) != FileKind::missing || is_link(move.place)) {
    check_written(move.place, back_up(move.place, move.backup));
    move.backed_up = true;
  }
  check_written(move.place, move_file(move.staged, move.place));
  move.placed = true;
}

void undo(const FileMove& move) {
  if (move.backed_up) {
    move_file(move.backup, move.place);
  } else if (move.placed) {
    remove_file(move.place);
  }
}

}  // namespace

/// The files of one folder. Until `kept`, its end puts everything back.
struct Replacement::Step {
  std::set<std::string, std::greater<>> new_folders;  ///< Each before its parent.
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
    for (const std::string& made : new_folders) remove_empty_folder(made);
  }

  void stage_and_move(const std::string& folder, const std::vector<const OutputFile*>& files,
                      const Cancelled& cancelled) {
    const Staging& area = staging.emplace(folder, files.back()->name, cancelled);
    // On Windows an earlier backup lingers, under its name, for as long as an engine has it open.
    const std::string old =
        fmt::format("old{}-", std::chrono::system_clock::now().time_since_epoch().count());
    for (const OutputFile* file : files) {
      const std::string number = std::to_string(moves.size());
      moves.push_back(
          {area.path("new" + number), area.path(old + number), path_in(folder, file->name)});
      check_written(moves.back().place, write_new_file(moves.back().staged, file->bytes));
      stop_if(cancelled);
    }
    // Before any file moves, so that an engine which holds one does not load the others meanwhile.
    for (const FileMove& move : moves)
      check_written(move.place, wait_until_replaceable(move.place));
    for (FileMove& move : moves) {
      check_written(move.place, make_folders(folder_of(move.place)));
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
  check_name_is_allowed(folder);
  const std::string existing = nearest_existing(folder);
  if (kind_of_file(existing) != FileKind::folder) {
    fail(ErrorKind::output, "cannot write to {}: {} is not a folder", folder, existing);
  }
  check_written(folder, check_writable(existing));
}

void check_replaceable(const std::string& path) {
  check_name_is_allowed(path);
  const FileKind kind = kind_of_file(path);
  if (kind == FileKind::missing || kind == FileKind::file) return;
  fail(ErrorKind::output, "cannot write {}: it is {}, not a file. Earlier output is unchanged",
       path, kind == FileKind::folder ? "a folder" : "a device or a pipe");
}

void check_inputs_are_safe(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<InputRecord>& inputs) {
  for (const std::string& name : names) {
    const std::string path = path_in(folder, name);
    check_name_is_allowed(path);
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
  std::set<std::string> names;
  auto step = std::make_unique<Step>();
  for (const OutputFile& file : files) {
    if (!names.insert(has_windows_names ? caseless(file.name) : file.name).second) {
      fail(ErrorKind::request, "two outputs would be named {}; choose another name", file.name);
    }
    const std::string path = path_in(folder, file.name);
    check_name_is_allowed(path);
    if (const InputRecord* input = input_at(path, inputs)) {
      if (input->hash == hash_of(file.bytes)) continue;  // A copy of itself, such as a texture.
      check_inputs_are_safe(folder, {file.name}, inputs);
    }
    wanted.push_back(&file);
    for (auto& missing : missing_folders(folder_of(path))) {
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
  std::string place = path;
  if (is_link(path)) place = kind_of_file(path) == FileKind::missing ? "" : resolved_path(path);
  if (last_name(place).empty() || is_link(place))
    fail(ErrorKind::output, "cannot write {}: it does not name a file", path);
  const std::string folder = folder_of(place);
  add(folder.empty() ? "." : folder, {{"", last_name(place), std::move(bytes)}}, inputs);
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

void Replacement::add_link(const std::string& link, const std::string& target) {
  const bool is_new = !is_link(link);
  FileMove& move = steps_.emplace_back(std::make_unique<Step>())->moves.emplace_back();
  move.place = link;
  if (!is_new) remove_file(link);
  check_written(link, make_link(link, target));
  move.placed = is_new;
}

std::string identity_of(const std::string& path) {
  const std::string place = resolved_path(path);
  return place.empty() ? path : place;
}

}  // namespace shatter
