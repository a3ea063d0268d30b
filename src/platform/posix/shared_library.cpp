#include "platform/shared_library.h"

#include <dlfcn.h>

#include <new>
#include <string_view>

namespace shatter {

void* library_function(const char* library, const char* name) {
  void* const handle = ::dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  if (handle != nullptr) return ::dlsym(handle, name);

  // The loader gives its cause only in words.
  const std::string_view cause = ::dlerror();
  for (const char* sign : {"failed to map", "cannot map", "allocate", "out of memory"}) {
    if (cause.find(sign) != cause.npos) throw std::bad_alloc();
  }
  return nullptr;
}

}  // namespace shatter
