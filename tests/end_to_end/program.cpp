#include "end_to_end/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "base/hash.h"
#include "base/json.h"
#include "read/input_files.h"

namespace shatter::testing {

Value Finished::json() const { return parse_json(out, "stdout"); }

Process::Process(const Arguments& command, const std::string& folder) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  const std::string start = folder.empty() ? streams_.path("start") : folder;
  std::filesystem::create_directories(start);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, streams_.path("out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, 2, streams_.path("err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addchdir_np(&actions, start.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  ::kill(-id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

void Process::send(int signal) const {
  if (id_ != 0) ::kill(id_, signal);
}

std::string Process::err_so_far() const { return read_bytes(streams_.path("err")); }

Finished Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_bytes(streams_.path("out")), err_so_far()};
}

std::string shatter_program() {
  const char* const other = std::getenv("SHATTER_TEST_PROGRAM");
  return other != nullptr ? other : SHATTER_PROGRAM;
}

Finished run(const Arguments& command, const std::string& folder) {
  return Process(command, folder).wait();
}

Finished run_shatter(Arguments arguments, const std::string& folder) {
  arguments.insert(arguments.begin(), shatter_program());
  return run(arguments, folder);
}

Value report_of(Arguments arguments, const std::string& folder) {
  arguments.emplace_back("--json");
  const Finished finished = run_shatter(std::move(arguments), folder);
  if (finished.exit_code != 0) {
    throw std::runtime_error("exit " + std::to_string(finished.exit_code) + ": " + finished.err);
  }
  return finished.json();
}

Value read_json(const std::string& path) { return parse_json(read_bytes(path), path); }

std::map<std::string, std::string> contents_of(const std::string& folder) {
  std::map<std::string, std::string> contents;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder).string();
    if (!entry.is_directory()) {
      contents[name] = hash_of(read_bytes(entry.path().string()));
    } else if (std::filesystem::is_empty(entry)) {
      contents[name] = "empty folder";
    }
  }
  return contents;
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 12'000; ++tries, ::usleep(5000)) {
    if (condition()) return true;
  }
  return false;
}

std::string quick_recipe(const std::string& mesh, int shards) {
  return "input = '" + mesh + "'\nfracture = [{ shards = " + std::to_string(shards) +
         " }]\nsimulation.frames = 5\nforce = [{ type = 'explosion' }]\n";
}

}  // namespace shatter::testing
