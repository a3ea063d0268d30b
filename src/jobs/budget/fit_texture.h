#pragma once

#include <functional>
#include <optional>

#include "encode/encode.h"
#include "recipe/budget.h"
#include "scene/motion.h"

namespace shatter {

/// Encodes these tracks, within this tolerance if there is one and otherwise as the recipe asks.
using EncodeTracks = std::function<Encoded(const Tracks&, std::optional<double>, Warnings&)>;

struct FittedTexture {
  Encoded encoded;
  std::optional<Motion> slower;  ///< The motion that it plays, if frames were dropped.
  bool gave_up = false;          ///< It differs from what was asked.
};

/// The best texture that meets the budget and the longest side, with a warning that says what it
/// gave up. `tolerance` is the one asked for, and nothing if the encoding has none. Throws
/// ErrorKind::unmet if the coarsest that is worth playing is still too large.
[[nodiscard]] FittedTexture fit_texture(const Motion& motion, std::optional<double> tolerance,
                                        const Budget& budget, const EncodeTracks& encode_tracks,
                                        Warnings& warnings);

}  // namespace shatter
