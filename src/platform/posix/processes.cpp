#include "platform/processes.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <list>
#include <utility>

#include "platform/file_calls.h"
#include "platform/signals.h"
#include "platform/take_turns.h"

namespace shatter {
namespace {

/// Runs between fork and exec, so it may only make system calls.
[[noreturn]] void become_copy(pid_t parent, int out, char* const* words) {
  std::signal(SIGTERM, SIG_DFL);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::dup2(out, STDOUT_FILENO);
  ::close(STDERR_FILENO);
  ::open("/dev/null", O_WRONLY);  // It gets that number, even if no other is free.

  // This path stays true even if the program is upgraded meanwhile.
  if (::getppid() == parent) ::execv("/proc/self/exe", words);
  ::_exit(1);
}

/// A running copy of this program. It is stopped and waited for if it has not ended.
class Child {
 public:
  explicit Child(std::size_t index) : index_(index) {}
  ~Child() {
    if (id_ > 0) {
      ::kill(id_, SIGTERM);
      while (!read_to_end()) continue;
    }
    if (out_ >= 0) ::close(out_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] int out() const { return out_; }
  [[nodiscard]] const ChildResult& result() const { return result_; }

  /// Gives 0 or errno.
  int start(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "shatter");
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
    const pid_t parent = ::getpid();
    id_ = ::fork();
    if (id_ == 0) become_copy(parent, ends[1], words.data());
    const int cause = id_ > 0 ? 0 : errno;
    ::close(ends[1]);
    out_ = ends[0];
    return cause;
  }

  /// Reads what it has printed, and tells whether it has ended.
  bool read_to_end() {
    std::array<char, 4096> buffer{};
    const ssize_t count = ::read(out_, buffer.data(), buffer.size());
    if (count > 0) result_.out.append(buffer.data(), static_cast<std::size_t>(count));
    if (count > 0 || (count < 0 && errno == EINTR)) return false;

    int status = 0;
    ::waitpid(std::exchange(id_, 0), &status, 0);
    if (WIFSIGNALED(status)) {
      result_.signal = fmt::format("{} ({})", WTERMSIG(status), ::strsignal(WTERMSIG(status)));
      result_.killed = WTERMSIG(status) == SIGKILL;
    }
    result_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
    result_.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    return true;
  }

 private:
  std::size_t index_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  pid_t id_ = 0;
  int out_ = -1;
  ChildResult result_;
};

/// How many things of `bytes` fit in a sixteenth of the cap on address space, and at least one. It
/// is 0 if there is no cap.
int count_within_cap(rlim_t bytes) {
  rlimit cap{};
  if (::getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return 0;
  return static_cast<int>(std::clamp<rlim_t>(cap.rlim_cur / 16 / bytes, 1, 1 << 16));
}

}  // namespace

void prepare_process() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // It gets the lowest free number, and is opened the wrong way round.
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == 0 ? O_WRONLY : O_RDONLY);
  }
#ifdef M_ARENA_MAX
  constexpr rlim_t heap_bytes = 64 << 20;  // glibc reserves this for each thread, used or not.
  if (const int heaps = count_within_cap(heap_bytes)) ::mallopt(M_ARENA_MAX, heaps);
#endif
}

int threads_within_cap(int threads) {
  constexpr rlim_t stack_bytes = 4 << 20;  // TBB's default.
  const int most = count_within_cap(stack_bytes);
  return most > 0 && (threads == 0 || threads > most) ? most : threads;
}

void run_copies(const std::vector<std::vector<std::string>>& arguments, std::size_t jobs,
                const std::function<void(std::size_t, const ChildResult&)>& finished) {
  std::signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, exit codes would be lost.
  std::list<Child> children;
  const auto start = [&](std::size_t i) {
    const int cause = children.emplace_back(i).start(arguments[i]);
    if (cause != 0) children.pop_back();
    return cause;
  };
  const auto collect = [&] {
    std::vector<pollfd> streams;
    streams.reserve(children.size());
    for (const Child& child : children) streams.push_back({child.out(), POLLIN, 0});

    // A signal may go to another thread, and not wake this one.
    constexpr int poll_milliseconds = 50;
    ::poll(streams.data(), streams.size(), poll_milliseconds);
    auto stream = streams.begin();
    return children.remove_if([&](Child& child) {
      if ((stream++)->revents == 0 || !child.read_to_end()) return false;
      if (noted_signal() == 0) finished(child.index(), child.result());
      return true;
    });
  };
  const auto give_up = [&](std::size_t i, int cause) {
    finished(i, {.refusal = cause_text(cause)});
  };
  take_turns(arguments.size(), jobs, {start, collect, give_up});
}

double peak_memory() {
  // Unlike getrusage, this does not count what the parent held before it started us.
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return 1024 * kibibytes;
  }
  return 0;
}

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace shatter
