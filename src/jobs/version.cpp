#include "shatter/version.h"

namespace shatter {

const char* version() noexcept { return SHATTER_VERSION; }

}  // namespace shatter
