#pragma once

#include <span>

#include "image/image.h"
#include "preview/camera.h"
#include "preview/clip.h"
#include "preview/options.h"

namespace shatter {

/// Whether the options ask for the guides of this name, such as "anchors" or "breaks".
[[nodiscard]] bool wants_guide(const PreviewOptions& options, std::string_view name);

/// Per bond: where it lies on the scale of colours from 0 to 1, or -1 if it never breaks.
struct BondShades {
  std::vector<float> shades;
  std::string first, last;  ///< What the ends of the scale stand for.
};

[[nodiscard]] BondShades shades_by_strength(const Guides& guides);
[[nodiscard]] BondShades shades_by_break(const Guides& guides, int fps);

/// Draws the guides that the options ask for over a picture, in front of everything. `pivots` has
/// each shard's place in it.
void draw_guides(Image& picture, const Camera& camera, const Clip& clip,
                 std::span<const Vec3> pivots, double frame, const PreviewOptions& options);

}  // namespace shatter
