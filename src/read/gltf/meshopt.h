#pragma once

#include <string>
#include <string_view>

#include "base/text.h"
#include "base/value.h"

namespace shatter {

/// The bytes of a buffer view, from the `packed` ones that its EXT_meshopt_compression or
/// KHR_meshopt_compression describes.
[[nodiscard]] std::string decode_meshopt(std::string_view packed, const Value& extension,
                                         const FileLine& where);

}  // namespace shatter
