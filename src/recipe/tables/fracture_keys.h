#pragma once

#include <string_view>

#include "pipeline/plan_cut.h"

namespace shatter {

class Keys;

/// As a recipe spells it.
[[nodiscard]] std::string_view name_of(Pattern pattern);

void fracture_keys(Keys& keys, FractureLevel& level);

void chip_keys(Keys& keys, ChipOptions& chips);

/// `pattern`, and the keys that shape a pattern wherever it is placed: all but `shards`, `at`,
/// `radius` and `within`. These suit `[dynamic]`.
void struck_pattern_keys(Keys& keys, FractureLevel& level);

}  // namespace shatter
