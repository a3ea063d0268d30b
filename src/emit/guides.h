#pragma once

#include <string>
#include <string_view>

#include "base/value.h"
#include "scene/guides.h"

namespace shatter {

/// What NAME.guides.json holds.
[[nodiscard]] Value guides_value(const Guides& guides);

/// Reads that file back. Throws an input error if it is damaged, or is of a bake with more shards.
[[nodiscard]] Guides parse_guides(std::string_view text, std::string_view name,
                                  std::size_t shard_count);

}  // namespace shatter
