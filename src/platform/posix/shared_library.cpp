#include "platform/shared_library.h"

#include <dlfcn.h>

namespace shatter {

void* library_function(const char* library, const char* name) {
  void* const handle = ::dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  return handle != nullptr ? ::dlsym(handle, name) : nullptr;
}

}  // namespace shatter
