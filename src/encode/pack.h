#pragma once

#include "encode/quantize.h"
#include "image/image.h"

namespace shatter {

/// The smallest dense or keyed texture that holds `tracks`. Throws ErrorKind::request if a side
/// would be longer than `max_side`.
[[nodiscard]] Image pack(const QuantizedTracks& tracks, int max_side);

/// The size if every shard is loose, stays near, and has a key in every frame.
[[nodiscard]] ImageSize size_with_all_keys(std::size_t shard_count, int frame_count, bool keyed);

/// Throws ErrorKind::request if not even the shard table would fit.
void check_table_fits(std::size_t shard_count, int max_side);

}  // namespace shatter
