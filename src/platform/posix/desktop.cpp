#include "platform/desktop.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <thread>

#include "base/fail.h"

namespace shatter {

bool open_in_browser(const std::string& address) {
  // A session of its own keeps Ctrl-C here from closing the browser.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  ::posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);

  std::string program = "xdg-open";
  std::string argument = address;
  const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, program.c_str(), &streams, &attributes, words.data(), environ);
  ::posix_spawn_file_actions_destroy(&streams);
  ::posix_spawnattr_destroy(&attributes);
  if (error == 0) std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  return error == 0;
}

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (::getentropy(bits.data(), sizeof(bits)) != 0) {
    fail(ErrorKind::output, "the system gives no random numbers for a token");
  }
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

}  // namespace shatter
