#pragma once

#include "physics/collision/distance.h"

namespace shatter {

/// The nearest points of a hull and a piece of scenery can give a normal that the scenery as a
/// whole does not have: across the seam of two triangles, or out through the back of a thin floor.
/// This returns the normal of the face to use instead, or nothing if `found` is sound.
[[nodiscard]] std::optional<Vec3> scenery_normal(const HullPairView& pair, bool first_is_scenery,
                                                 const Separation& found);

/// A body that will only graze past a corner must not be stopped by it. This moves the first hull
/// along `travel`, and returns how they lie where it meets the second or passes closest. The
/// distance is still the present one, along that normal.
[[nodiscard]] Separation separation_ahead(const HullPairView& pair, const Vec3& travel,
                                          Separation now, SimplexCache cache);

/// If the first hull slides along `travel` level with a face, to within `slop`, that face's normal.
/// Where two floors meet, it is the true one, and not that of their rounded edges.
[[nodiscard]] std::optional<Vec3> skimmed_face(const HullPairView& pair, bool first_is_floor,
                                               const Vec3& travel, const Vec3& normal, double slop);

}  // namespace shatter
