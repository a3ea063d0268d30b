#pragma once

#include "base/value.h"
#include "base/warnings.h"

namespace shatter {

/// Names the places in a glTF file that should hold numbers and do not, such as a scale with the
/// null that JavaScript writes for NaN. The readers use defaults there.
void note_wrong_numbers(const Value& json, std::string_view path, Warnings& warnings);

}  // namespace shatter
