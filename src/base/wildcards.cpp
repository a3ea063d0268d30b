#include "base/wildcards.h"

#include <fnmatch.h>

namespace shatter {

bool fits_wildcards(const std::string& pattern, const std::string& name) {
  return name == pattern || fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
}

}  // namespace shatter
