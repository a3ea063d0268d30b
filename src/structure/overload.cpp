#include "structure/overload.h"

#include <algorithm>
#include <map>

#include "geometry/plane.h"

namespace shatter {
namespace {

/// No section is in danger unless one of its members, taken alone, is loaded this far.
constexpr double suspect_load = 0.6;

/// Sections are tried through this many of an object's members, the most loaded first.
constexpr int tries_in_an_object = 6;

/// A plane that is more nearly along a member than this cosine does not cut it.
constexpr double least_crossing = 0.3;

/// Members of a seam that face further apart than this cosine give way by themselves.
constexpr double same_facing = 0.7;

/// Once the worst section goes, the load is over. Those under this share of it never felt theirs.
constexpr double felt_share = 0.2;

/// The objects on a member's two sides, each doubled, plus one if that side is anchored.
using Seam = std::array<Index, 2>;

class SectionSearch {
 public:
  SectionSearch(const Framework& framework, std::span<const Mat3> axes)
      : framework_(&framework), axes_(axes), visits_(framework.members().size()) {}

  [[nodiscard]] Seam seam_of(Index member) const {
    const auto [a, b] = std::minmax({label(member, 0), label(member, 1)});
    return {a, b};
  }

  [[nodiscard]] Section alone(Index member) const {
    Section section{{{member}}, normalized(framework_->members()[member].facing)};
    weigh_section(*framework_, section);
    return section;
  }

  Section worst_through(Index index) {
    const Framework::Member& member = framework_->members()[index];
    if (label(index, 0) != label(index, 1)) return seam_at(index);
    const Vec3 &from = centre(index, 0), &to = centre(index, 1);
    const Vec3 along = normalized(to - from);
    const auto& [x, y, z] = axes_[framework_->nodes()[member.nodes[0]].object].rows;
    Section worst;
    for (const Vec3& normal : {x, y, z, along}) {
      if (std::abs(dot(normal, along)) < least_crossing) continue;
      Section section = across(index, plane_through((from + to) / 2, normal), normal == along);
      if (section.load > worst.load) worst = std::move(section);
    }
    return worst;
  }

 private:
  [[nodiscard]] const Framework::Node& node(Index member, std::size_t side) const {
    return framework_->nodes()[framework_->members()[member].nodes[side]];
  }
  [[nodiscard]] const Vec3& centre(Index member, std::size_t side) const {
    return node(member, side).centre;
  }
  [[nodiscard]] Index label(Index member, std::size_t side) const {
    return 2 * node(member, side).object + (node(member, side).unknown == no_index ? 1 : 0);
  }

  /// The members that lie next to each other from `start` on, and for which `sign_of` is not 0.
  template <typename SignOf>
  Section flood(Index start, const SignOf& sign_of) {
    ++visit_;
    Section section;
    const auto offer_all_at = [&](Index at) {
      for (const Index member : framework_->members_at(at)) {
        if (std::exchange(visits_[member], visit_) == visit_) continue;
        if (const double sign = sign_of(member); sign != 0)
          section.members.push_back({member, sign});
      }
    };
    offer_all_at(framework_->members()[start].nodes[0]);
    std::size_t next = 0;
    while (next < section.members.size()) {
      for (const Index end : framework_->members()[section.members[next++].member].nodes) {
        for (const Index near : framework_->members_at(end)) {
          for (const Index at : framework_->members()[near].nodes) offer_all_at(at);
        }
      }
    }
    return section;
  }

  Section across(Index start, const Plane& plane, bool is_guess) {
    const Index object = node(start, 0).object;
    bool cuts_anchor = false;
    Section section = flood(start, [&](Index member) {
      const bool rises = plane.height_of(centre(member, 1)) > 0;
      if (node(member, 0).object != object || node(member, 1).object != object ||
          rises == (plane.height_of(centre(member, 0)) > 0)) {
        return 0.0;
      }
      cuts_anchor = cuts_anchor || (label(member, 0) % 2 == 1 && label(member, 1) % 2 == 1);
      return rises ? 1.0 : -1.0;
    });
    // Seen from a way that it does not face, a jagged crack would seem smaller than it is.
    section.normal = is_guess ? facing_of(section, plane.normal) : plane.normal;
    if (!cuts_anchor && !section.members.empty()) weigh_section(*framework_, section);
    return section;
  }

  [[nodiscard]] Vec3 facing_of(const Section& section, const Vec3& fallback) const {
    Vec3 sum;
    for (const auto& [member, sign] : section.members)
      sum += framework_->members()[member].facing * sign;
    return normalized(sum, fallback);
  }

  Section seam_at(Index start) {
    const auto& members = framework_->members();
    const Vec3 facing = normalized(members[start].facing);
    const bool is_root = node(start, 0).object == node(start, 1).object;
    Section section = flood(start, [&](Index member) {
      if (seam_of(member) != seam_of(start)) return 0.0;
      const double sign = label(member, 0) == label(start, 0) ? 1 : -1;
      return is_root || dot(normalized(members[member].facing), facing) * sign > same_facing ? sign
                                                                                             : 0;
    });
    if (section.members.empty()) return alone(start);
    section.normal = facing_of(section, facing);
    weigh_section(*framework_, section);
    return section;
  }

  const Framework* framework_;
  std::span<const Mat3> axes_;
  std::vector<Index> visits_;  ///< Per member.
  Index visit_ = 0;
};

}  // namespace

Overload find_overload(const Framework& framework, std::span<const Mat3> axes,
                       bool breaks_brittle) {
  SectionSearch search(framework, axes);
  Overload overload;
  std::vector<std::pair<double, Index>> suspects;
  for (Index member = 0; member < framework.members().size(); ++member) {
    const Index bond = framework.members()[member].bonds.front();
    if (!breaks_brittle && framework.graph().links()[bond].ductility == 0) continue;
    const double load = search.alone(member).load;
    overload.load = std::max(overload.load, std::min(load, suspect_load));
    if (load > suspect_load) suspects.emplace_back(load, member);
  }
  std::ranges::sort(suspects, std::greater<>());

  struct Worst {
    Section section;
    int tries = 0;
  };
  std::map<Seam, Worst> worst;
  std::vector<char> tried(framework.members().size());
  for (const auto& [load, member] : suspects) {
    Seam seam = search.seam_of(member);
    const bool is_root = seam[0] != seam[1] && seam[0] / 2 == seam[1] / 2;
    // An object breaks at its root or across, not both.
    if (is_root) seam[1] = seam[0];
    Worst& so_far = worst[seam];
    if (tried[member] != 0 || (so_far.tries >= tries_in_an_object && !is_root)) continue;
    so_far.tries += is_root ? 0 : 1;
    Section section = search.worst_through(member);
    for (const Section::Side& side : section.members) tried[side.member] = 1;
    overload.load = std::max(overload.load, section.load);
    if (section.load > so_far.section.load) so_far.section = std::move(section);
  }
  for (auto& [seam, found] : worst) {
    if (found.section.load > std::max(1.0, felt_share * overload.load)) {
      overload.sections.push_back(std::move(found.section));
    }
  }
  return overload;
}

}  // namespace shatter
