#pragma once

#include "platform/http/local_server.h"

namespace shatter {

/// The studio's one page, with its script, its style and every key of a recipe.
[[nodiscard]] HttpReply studio_page();

}  // namespace shatter
