#include "geometry/zone.h"
#include "recipe/keys.h"

namespace shatter {
namespace {

void sphere_keys(Keys& keys, Sphere& sphere) {
  keys.add("at", sphere.at, "Its centre.").unit("m").required();
  keys.add("radius", sphere.radius, "Its radius.").unit("m").above(0).required();
}

}  // namespace

void zone_keys(Keys& keys, Zone& zone) {
  keys.add("box", zone.box, "A region: the lowest and the highest corner of a box.").unit("m");
  keys.table("sphere", zone.sphere, sphere_keys, "A region: a sphere.");
  keys.path("mesh", zone.mesh.path, "A region: the inside of a closed mesh.");
  keys.note(zone);
  keys.check([&]() -> std::string {
    if (int{zone.box.has_value()} + int{zone.sphere.has_value()} + int{!zone.mesh.path.empty()} !=
        1) {
      return "a region needs exactly one of box, sphere and mesh";
    }
    if (zone.box && zone.box->empty()) {
      return "box is [min, max], so no coordinate of its first corner may exceed the second's";
    }
    return "";
  });
}

}  // namespace shatter
