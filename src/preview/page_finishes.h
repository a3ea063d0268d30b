#pragma once

#include <span>

#include "base/value.h"
#include "preview/finish.h"

namespace shatter {

/// Adds "finishes" and "images" to a page's data, as shaders/viewer/finishes.js reads them.
void add_page_finishes(Value& bake, std::span<const Finish> finishes);

}  // namespace shatter
