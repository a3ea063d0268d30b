#include "cut/boolean/self_contacts.h"

#include <algorithm>
#include <optional>

#include "cut/boolean/near_pairs.h"
#include "cut/boolean/triangle_contact.h"

namespace shatter {
namespace {

/// Per position: whether, seen along its normal, its triangles all face the viewer and go round it
/// once. No two of those can meet, which settles most of the pairs whose boxes overlap.
std::vector<char> find_simple_fans(const Surface& surface) {
  struct Fan {
    Vec3 normal, across;
    int turns = 0;
  };
  std::vector<Fan> fans(surface.positions.size());
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const Vec3 normal = normalized(surface.area_vector(t), {});
    for (const Index position : surface.triangles[t]) fans[position].normal += normal;
  }
  for (Fan& fan : fans) fan.across = cross(fan.normal, {0.53, 0.79, 0.31});

  std::vector<char> simple(fans.size(), 1);
  for (std::size_t t = 0; t < surface.triangles.size(); ++t) {
    const std::array<Vec3, 3> c = surface.corners(t);
    const Vec3 normal = double_area_vector(c[0], c[1], c[2]);
    const auto add_corner = [&](Index position, const Vec3& leaving, const Vec3& returning) {
      Fan& fan = fans[position];
      const double facing = dot(normal, fan.normal);
      const bool clearly_facing = facing > 0 && facing * facing > 1e-4 * length_squared(normal) *
                                                                      length_squared(fan.normal);
      fan.turns += int{dot(fan.across, leaving) <= 0} & int{dot(fan.across, returning) > 0};
      if (!clearly_facing || fan.turns > 1) simple[position] = 0;
    };
    add_corner(surface.triangles[t][0], c[1] - c[0], c[2] - c[0]);
    add_corner(surface.triangles[t][1], c[2] - c[1], c[0] - c[1]);
    add_corner(surface.triangles[t][2], c[0] - c[2], c[1] - c[2]);
  }
  return simple;
}

/// On a closed surface, this means that the edge has at least four triangles.
bool walk_an_edge_the_same_way(const Triangle& a, const Triangle& b) {
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      if (a[i] == b[j] && a[(i + 1) % 3] == b[(j + 1) % 3]) return true;
    }
  }
  return false;
}

}  // namespace

double contact_tolerance(const Surface& surface) {
  // Files keep about seven digits.
  return surface.positions.empty() ? 0 : bounds_of(surface.positions).size() * 0x1p-21;
}

SelfContacts self_contacts(const Surface& surface) {
  const double tolerance = contact_tolerance(surface);
  std::optional<NearPairs> pairs;
  std::vector<char> simple;
  parallel_invoke([&] { pairs.emplace(surface, tolerance); },
                  [&] { simple = find_simple_fans(surface); });
  pairs->skip_sharing(surface, simple);

  const auto test = [&](SelfContacts& found, Index a, Index b) {
    const TriangleContact contact =
        contact_between(surface.corners(a), surface.corners(b), tolerance);
    if (contact == TriangleContact::crossing) found.crossing.push_back({a, b});
    if (contact == TriangleContact::overlapping) found.overlapping.push_back({a, b});
    found.touching = found.touching || contact == TriangleContact::touching ||
                     walk_an_edge_the_same_way(surface.triangles[a], surface.triangles[b]);
  };
  SelfContacts all;
  for (const SelfContacts& found : pairs->gather<SelfContacts>(test)) {
    all.crossing.insert(all.crossing.end(), found.crossing.begin(), found.crossing.end());
    all.overlapping.insert(all.overlapping.end(), found.overlapping.begin(),
                           found.overlapping.end());
    all.touching = all.touching || found.touching;
  }
  std::ranges::sort(all.crossing);
  std::ranges::sort(all.overlapping);
  return all;
}

}  // namespace shatter
