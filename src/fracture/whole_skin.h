#pragma once

#include <optional>

#include "scene/shards.h"

namespace shatter {

/// The same shards, with their original surface meeting edge to edge in single precision, so that
/// the intact model shows no pinhole. Where a corner of one shard lies on an edge of another, that
/// edge gains the corner. Shards stay closed. Nothing if the skin is already whole.
[[nodiscard]] std::optional<Fracture> with_whole_skin(const Fracture& fracture);

}  // namespace shatter
