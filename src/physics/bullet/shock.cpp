#include "physics/bullet/shock.h"

#include <algorithm>
#include <numeric>

#include "base/groups.h"

namespace shatter {
namespace {

/// The least share of a contact's normal that is upward, for one body to lie on the other.
constexpr btScalar least_rise = 0.3F;

/// As a share of a contact's gauge: a tenth of a plate's thickness.
constexpr btScalar tolerated_overlap = 0.02F;

constexpr int rounds_for_a_body = 8;

/// A contact, as seen by the body that it holds up.
struct Footing {
  Index contact = 0;
  int under = 0;
};

/// The same, with the body under it taken as given.
struct Stop {
  btVector3 normal, moment, spin;
  btScalar least_speed = 0, mass = 0, impulse = 0;
};

Grouped<Footing> footings_of(const SolverRows& rows, const btVector3& up) {
  return {rows.bodies.size(), [&](const auto& put) {
            for (Index i = 0; i < rows.normals.size(); ++i) {
              const btSolverConstraint& row = rows.normals[i];
              const int a = row.m_solverBodyIdA, b = row.m_solverBodyIdB;
              const btScalar rise = row.m_contactNormal1.dot(up);
              if (b == 0 || (a != 0 && rise > least_rise)) put(a, Footing{i, b});
              if (a == 0 || (b != 0 && rise < -least_rise)) put(b, Footing{i, a});
            }
          }};
}

/// Each body after those under it, but where they lie on each other in a ring.
std::vector<int> bottom_up(const Grouped<Footing>& footings) {
  std::vector<int> order;
  std::vector<char> seen(footings.group_count());
  std::vector<std::pair<int, std::size_t>> path;
  seen[0] = 1;
  for (std::size_t top = 1; top < seen.size(); ++top) {
    if (std::exchange(seen[top], 1) == 0) path.emplace_back(top, 0);
    while (!path.empty()) {
      auto& [body, next] = path.back();
      if (next == footings[body].size()) {
        order.push_back(body);
        path.pop_back();
      } else if (const int under = footings[body][next++].under;
                 std::exchange(seen[under], 1) == 0) {
        path.emplace_back(under, 0);
      }
    }
  }
  return order;
}

btScalar speed_of(const btSolverBody& body, const btVector3& axis, const btVector3& moment) {
  return axis.dot(body.m_linearVelocity + body.m_deltaLinearVelocity) +
         moment.dot(body.m_angularVelocity + body.m_deltaAngularVelocity);
}

Stop stop_of(const SolverRows& rows, const Footing& footing, btScalar gauge,
             const SweepFacts& facts) {
  const btSolverConstraint& row = rows.normals[footing.contact];
  const bool is_first = footing.under == row.m_solverBodyIdB;
  const btSolverBody& body = rows.bodies[is_first ? row.m_solverBodyIdA : row.m_solverBodyIdB];
  Stop stop = is_first
                  ? Stop{row.m_contactNormal1, row.m_relpos1CrossNormal, row.m_angularComponentA}
                  : Stop{row.m_contactNormal2, row.m_relpos2CrossNormal, row.m_angularComponentB};
  const btScalar lacking =
      row.m_rhs / row.m_jacDiagABInv - RowVelocities(rows.bodies, row).speed(row);
  const btScalar leeway = tolerated_overlap * gauge / facts.seconds -
                          row.m_rhsPenetration / row.m_jacDiagABInv / facts.overlap_share;
  const btScalar speed = speed_of(body, stop.normal, stop.moment);
  stop.least_speed = std::min(speed + lacking - std::max(leeway, 0.0F), 0.0F);
  stop.mass = 1 / (body.m_invMass.x() + stop.moment.dot(stop.spin));
  return stop;
}

/// Returns whether anything changed.
bool relax_stops(btSolverBody& body, std::span<Stop> stops) {
  bool changed = false;
  for (Stop& stop : stops) {
    const btScalar lacking = stop.least_speed - speed_of(body, stop.normal, stop.moment);
    const btScalar change = std::max(lacking * stop.mass, -stop.impulse);
    if (change == 0) continue;
    stop.impulse += change;
    body.m_deltaLinearVelocity += stop.normal * (change * body.m_invMass.x());
    body.m_deltaAngularVelocity += stop.spin * change;
    changed = true;
  }
  return changed;
}

}  // namespace

void stop_sinking(const SolverRows& rows, std::span<const btScalar> gauges,
                  const SweepFacts& facts) {
  const Grouped<Footing> footings = footings_of(rows, facts.up);
  std::vector<Stop> stops;
  for (const int body : bottom_up(footings)) {
    if (rows.bodies[body].m_invMass.x() == 0) continue;
    stops.clear();
    for (const Footing& footing : footings[body]) {
      stops.push_back(stop_of(rows, footing, gauges[footing.contact], facts));
    }
    for (int round = 0; round < rounds_for_a_body; ++round) {
      if (!relax_stops(rows.bodies[body], stops)) break;
    }
  }
}

}  // namespace shatter
