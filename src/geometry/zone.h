#pragma once

#include <memory>
#include <optional>

#include "base/from_file.h"
#include "geometry/shapes.h"

namespace shatter {

class SurfaceIndex;

/// A part of space that a recipe names: exactly one of a box, a sphere and a closed mesh.
struct Zone {
  std::optional<Box> box;
  std::optional<Sphere> sphere;
  FromFile<Surface> mesh;
};

[[nodiscard]] Box bounds_of(const Zone& zone);

/// Tests points and surfaces against a zone, which must outlive it.
class ZoneTest {
 public:
  explicit ZoneTest(const Zone& zone);

  [[nodiscard]] bool contains(const Vec3& point) const;

  /// Whether the solid that `closed` bounds has any part in the zone.
  [[nodiscard]] bool touches(const Surface& closed) const;

 private:
  const Zone* zone_;
  std::shared_ptr<const SurfaceIndex> mesh_index_;
};

}  // namespace shatter
