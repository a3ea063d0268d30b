#include "physics/bullet/island_needs.h"

#include <algorithm>

#include "base/groups.h"

namespace shatter {
namespace {

/// Ten sweeps carry the weight of a body about this many times as heavy as what it lies on,
constexpr btScalar lopsided_ratio = 25;
/// and of a stack this high.
constexpr Index tall_height = 5;

/// From this ratio, the error can be left several bodies away from the heavy one, as in a chain.
constexpr btScalar extreme_ratio = 200;

// In units of the speed that gravity adds in a step.
constexpr btScalar notable_error = 0.05F;
constexpr btScalar calm_speed = 3;

// Overlap by the end of the step, as a share of a contact's gauge.
constexpr btScalar ugly_overlap = 0.05F;

constexpr int further_sweeps = 20;

// Up to these many bodies, an exact solve costs little beside a step's other work.
constexpr std::size_t small_island = 8;
constexpr std::size_t middling_island = 100;

/// A stack has about one pair to a body, a wall three, and a heap more.
constexpr double stack_pairs = 1.25;
constexpr double wall_pairs = 4.5;

// An exact solve may take this much work for each body, which a wall keeps to and a heap does not.
constexpr std::size_t work_for_a_body = 150;

/// Masonry is worth more, since it lies still after a few steps if they are solved well.
constexpr std::size_t work_for_a_block = 1500;
constexpr std::size_t most_work_for_masonry = 600'000;

struct IslandErrors {
  btScalar overlap = 0;           ///< The worst, of the contacts that are still closing.
  btScalar lopsided_overlap = 0;  ///< The same around a light body that a heavy one presses.
  bool is_extreme = false;        ///< Whether some body presses on one that is far lighter still.
  std::vector<int> troubled;
};

IslandErrors errors_of(const SolverRows& rows, std::span<const btScalar> gauges,
                       const SweepFacts& facts) {
  IslandErrors errors;
  std::vector<btScalar> by_body(rows.bodies.size());
  for (std::size_t i = 0; i < rows.normals.size(); ++i) {
    const btSolverConstraint& row = rows.normals[i];
    const btScalar closing =
        row.m_rhs / row.m_jacDiagABInv - RowVelocities(rows.bodies, row).speed(row);
    if (closing < notable_error * facts.fall) continue;
    const btScalar undoing = row.m_rhsPenetration / row.m_jacDiagABInv;
    const btScalar overlap = (closing + undoing / facts.overlap_share) * facts.seconds / gauges[i];
    errors.overlap = std::max(errors.overlap, overlap);
    for (const int body : {row.m_solverBodyIdA, row.m_solverBodyIdB}) {
      by_body[body] = std::max(by_body[body], overlap);
    }
  }
  for (std::size_t body = 1; body < by_body.size(); ++body) {
    if (by_body[body] > ugly_overlap) errors.troubled.push_back(static_cast<int>(body));
  }
  // A sweep leaves the error on whichever side of a light body it came to first.
  for (const btSolverConstraint& row : rows.normals) {
    const auto lightness = [&](int body) { return rows.bodies[body].m_invMass.x(); };
    const auto [heavy, light] = by_weight(rows, row);
    if (row.m_appliedImpulse > 0 && lightness(heavy) > 0 &&
        lightness(light) > lopsided_ratio * lightness(heavy)) {
      errors.lopsided_overlap = std::max(errors.lopsided_overlap, by_body[light]);
      errors.is_extreme |= lightness(light) > extreme_ratio * lightness(heavy);
    }
  }
  return errors;
}

bool is_calm(const SolverRows& rows, btScalar fall) {
  return std::ranges::all_of(rows.bodies, [&](const btSolverBody& body) {
    return body.m_linearVelocity.length2() <= calm_speed * calm_speed * fall * fall;
  });
}

/// Whether nearly all of the load is on level faces.
bool is_masonry(const SolverRows& rows, const btVector3& up) {
  constexpr btScalar level = 0.995F, share = 0.9F;
  btScalar whole = 0, on_level = 0;
  for (const btSolverConstraint& row : rows.normals) {
    if (row.m_solverBodyIdA == 0 || row.m_solverBodyIdB == 0) continue;
    whole += row.m_appliedImpulse;
    if (std::abs(row.m_contactNormal1.dot(up)) > level) on_level += row.m_appliedImpulse;
  }
  return on_level > share * whole;
}

std::vector<std::array<int, 2>> pairs_of(const SolverRows& rows) {
  std::vector<std::array<int, 2>> pairs;
  for (const btSolverConstraint& row : rows.normals) {
    const std::array pair{row.m_solverBodyIdA, row.m_solverBodyIdB};
    if (pairs.empty() || pairs.back() != pair) pairs.push_back(pair);
  }
  return pairs;
}

/// The most bodies that lie between any one and what does not move; 0 if none touches that.
Index height_of(const SolverRows& rows, std::span<const std::array<int, 2>> pairs) {
  const auto node = [&](int body) { return rows.bodies[body].m_invMass.x() > 0 ? body : 0; };
  const Grouped<int> near(rows.bodies.size(), [&](const auto& put) {
    for (const auto& [a, b] : pairs) {
      put(node(a), node(b));
      put(node(b), node(a));
    }
  });
  std::vector<Index> heights(rows.bodies.size(), no_index);
  heights[0] = 0;
  std::vector<int> open{0};
  for (std::size_t i = 0; i < open.size(); ++i) {
    for (const int next : near[open[i]]) {
      if (heights[next] != no_index) continue;
      heights[next] = heights[open[i]] + 1;
      open.push_back(next);
    }
  }
  return heights[open.back()];
}

}  // namespace

IslandNeeds island_needs(const SolverRows& rows, std::span<const btScalar> gauges,
                         const SweepFacts& facts) {
  const std::size_t count = rows.bodies.size() - 1;
  if (count < 2) return {.more_sweeps = further_sweeps};
  IslandErrors errors = errors_of(rows, gauges, facts);
  const bool calm = is_calm(rows, facts.fall);
  bool exact = errors.lopsided_overlap > 0 &&
               (count <= small_island ||
                (count <= middling_island && errors.lopsided_overlap > (calm ? 0 : ugly_overlap)));
  exact = exact || (errors.is_extreme && count <= small_island);
  if (!exact && count >= tall_height) {
    const auto pairs = pairs_of(rows);
    if (calm && !facts.has_tumbled && is_masonry(rows, facts.up) &&
        height_of(rows, pairs) >= tall_height) {
      return {std::min(work_for_a_block * count, most_work_for_masonry), true, further_sweeps,
              std::move(errors.troubled)};
    }
    const double density = static_cast<double>(pairs.size()) / static_cast<double>(count);
    if (density <= (calm && !facts.has_tumbled ? wall_pairs : stack_pairs)) {
      const Index height = height_of(rows, pairs);
      exact = height >= tall_height && (calm || 2 * std::size_t{height} > count);
    }
  }
  return {exact ? work_for_a_body * count : 0, false,
          errors.overlap > (count <= small_island ? 0 : ugly_overlap) ? further_sweeps : 0,
          std::move(errors.troubled)};
}

std::vector<Index> contacts_around(const SolverRows& rows, std::span<const int> troubled) {
  constexpr std::uint8_t rings = 2;
  std::vector<std::uint8_t> ring_of(rows.bodies.size(), rings);
  for (const int body : troubled) ring_of[body] = 0;
  std::vector<Index> near;
  for (std::uint8_t ring = 1; ring <= rings; ++ring) {
    near.clear();
    for (Index i = 0; i < rows.normals.size(); ++i) {
      const int a = rows.normals[i].m_solverBodyIdA, b = rows.normals[i].m_solverBodyIdB;
      if (std::min(ring_of[a], ring_of[b]) >= ring) continue;
      near.push_back(i);
      for (const int body : {a, b}) {
        if (body != 0) ring_of[body] = std::min(ring_of[body], ring);
      }
    }
  }
  return near;
}

}  // namespace shatter
