#include "repair/triangle_groups.h"

#include "geometry/disjoint_sets.h"

namespace shatter {

Groups groups_of(DisjointSets& sets, std::size_t count) {
  Groups groups;
  std::vector<Index> group_of(count);
  for (Index item = 0; item < count; ++item) {
    const Index root = sets.find(item);
    if (root == item) {
      group_of[root] = count_of(groups);
      groups.emplace_back();
    }
    groups[group_of[root]].push_back(item);
  }
  return groups;
}

Groups connected_parts(const Surface& surface) {
  DisjointSets sets(surface.triangles.size());
  std::vector<Index> user_of(surface.positions.size(), no_index);
  for (Index t = 0; t < surface.triangles.size(); ++t) {
    for (const Index corner : surface.triangles[t]) {
      if (user_of[corner] == no_index) user_of[corner] = t;
      sets.join(user_of[corner], t);
    }
  }
  return groups_of(sets, surface.triangles.size());
}

}  // namespace shatter
