// Preloaded into the program, this makes it believe that the machine has 32 cores.

#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

namespace {
constexpr int pretended_cores = 32;
}

// The C library's own names for the parameters are reserved.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] int sched_getaffinity(pid_t /*process*/, size_t size,
                                                                cpu_set_t* cores) noexcept {
  CPU_ZERO_S(size, cores);
  for (int core = 0; core < pretended_cores; ++core) CPU_SET_S(core, size, cores);
  return 0;
}

extern "C" [[gnu::visibility("default")]] long sysconf(int name) noexcept {
  if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return pretended_cores;
  return reinterpret_cast<long (*)(int)>(::dlsym(RTLD_NEXT, "sysconf"))(name);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
