#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "read/markers.h"
#include "recipe/given.h"

namespace shatter {

/// What a key takes from a marker, if it is given the name of one in place of numbers.
enum class MarkedAs { nothing, point, box, sphere };

/// `path` is the key's own, such as "force.0.at".
[[nodiscard]] MarkedAs marked_as(const KeyFacts& key, std::string_view path);

/// Finds a marker by name, or throws an Error that says why it cannot.
using MarkerLookup = std::function<Marker(const std::string& name)>;

/// `given`, with numbers in place of each marker's name.
[[nodiscard]] Given with_markers_placed(const KeyFacts& key, const Given& given,
                                        const MarkerLookup& lookup);

}  // namespace shatter
