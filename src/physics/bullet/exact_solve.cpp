// A primal-dual interior point method (Wright, 1997). Each round is one sparse factoring, and about
// a dozen rounds suffice whichever contacts turn out to bear load. It shares a load evenly between
// redundant contacts, so a balanced stack gets no nudge. Friction is bounded by the normal impulses
// of the round before.

#include "physics/bullet/exact_solve.h"

#include <algorithm>

#include "structure/block_system.h"

namespace shatter {
namespace {

constexpr int most_rounds = 40;

/// How far a round may go towards a bound, which it must never reach.
constexpr double step_share = 0.99;

// What a round aims to leave of the barrier: little after a long step, more after a short one.
constexpr double least_centring = 0.03;
constexpr double most_centring = 0.5;

/// A row acts on no more than this many times the island's mass, or rounding would lose the rest.
constexpr double stiffest_row = 1e5;

/// A bound of over this many times the greatest impulse that is expected is taken as none.
constexpr double distant_bound = 1e4;

/// The start's errors shrink with each step. This much of them may remain.
constexpr double forgotten_start = 1e-6;

struct InteriorRow {
  btSolverConstraint* source = nullptr;
  BlockSystem::Tie tie{};
  Vec6 on_a{}, on_b{};
  double target = 0, impulse = 0;
  std::array<double, 2> bounds{};  ///< Lower and upper; either may be infinite.
  Index normal = no_index;         ///< For friction: the row that bounds it.

  /// By how much the speed misses the target, because a bound holds the impulse back.
  std::array<double, 2> slack_speeds{};

  // Of the round under way.
  double stiffness = 0, wanted = 0, change = 0;
  std::array<double, 2> slack_changes{};

  [[nodiscard]] double room(std::size_t side) const {
    return side == 0 ? impulse - bounds[0] : bounds[1] - impulse;
  }
  [[nodiscard]] bool is_bounded(std::size_t side) const { return std::isfinite(bounds[side]); }
  [[nodiscard]] double speed(std::span<const Vec6> velocities) const {
    return (tie[0] == no_index ? 0 : dot(on_a, velocities[tie[0]])) +
           (tie[1] == no_index ? 0 : dot(on_b, velocities[tie[1]]));
  }
};

constexpr std::array<double, 2> room_signs{1, -1};

Mat6 mass_matrix(const btRigidBody& body) {
  const btMatrix3x3& basis = body.getWorldTransform().getBasis();
  const Mat3 axes{{from_bullet(basis[0]), from_bullet(basis[1]), from_bullet(basis[2])}};
  const Vec3 inverse = from_bullet(body.getInvInertiaDiagLocal());
  const Mat3 inertia =
      axes * diagonal_matrix({1 / inverse.x, 1 / inverse.y, 1 / inverse.z}) * transposed(axes);
  Mat6 matrix{};
  for (std::size_t i = 0; i < 3; ++i) {
    matrix[i][i] = 1.0 / body.getInvMass();
    matrix[3 + i] = stacked({}, inertia.rows[i]);
  }
  return matrix;
}

class InteriorPoint {
 public:
  explicit InteriorPoint(const SolverRows& rows) : given_(rows) {
    for (const btSolverBody& body : rows.bodies) {
      unknown_of_.push_back(body.m_invMass.x() > 0 ? count_of(masses_) : no_index);
      if (unknown_of_.back() == no_index) continue;
      masses_.push_back(mass_matrix(*body.m_originalBody));
      total_mass_ += masses_.back()[0][0];
      least_mass_ = std::min(least_mass_, masses_.back()[0][0]);
    }
    velocities_.resize(masses_.size());
  }

  bool analyse(std::size_t most_work) {
    std::vector<BlockSystem::Tie> ties;
    for (const auto some : {given_.normals, given_.joints}) {
      for (const btSolverConstraint& row : some) {
        if (ties.empty() || ties.back() != tie_of(row)) ties.push_back(tie_of(row));
      }
    }
    return system_.analyse(count_of(masses_), ties, most_work);
  }

  bool solve(double accuracy) {
    start(accuracy);
    const double goal = least_mass_ * accuracy * accuracy;
    double centring = most_centring, start_left = 1;
    for (int round = 0; round < most_rounds; ++round) {
      const double barrier = mean_product();
      if (barrier <= goal && start_left <= forgotten_start) return true;
      if (!find_direction(std::max(centring * barrier, goal / 2))) return false;
      const double share = longest_share();
      move(share);
      start_left *= 1 - share;
      centring = std::clamp((1 - share) * (1 - share), least_centring, most_centring);
    }
    return false;
  }

  void write_back() const {
    for (const InteriorRow& row : rows_) row.source->m_appliedImpulse = to_bullet(row.impulse);
    for (std::size_t i = 0; i < given_.bodies.size(); ++i) {
      if (unknown_of_[i] == no_index) continue;
      given_.bodies[i].m_deltaLinearVelocity = to_bullet(linear_part(velocities_[unknown_of_[i]]));
      given_.bodies[i].m_deltaAngularVelocity =
          to_bullet(angular_part(velocities_[unknown_of_[i]]));
    }
  }

 private:
  [[nodiscard]] BlockSystem::Tie tie_of(const btSolverConstraint& row) const {
    return {unknown_of_[row.m_solverBodyIdA], unknown_of_[row.m_solverBodyIdB]};
  }

  InteriorRow& add(btSolverConstraint& row, double lower, double upper) {
    return rows_.emplace_back(InteriorRow{
        .source = &row,
        .tie = tie_of(row),
        .on_a = stacked(from_bullet(row.m_contactNormal1), from_bullet(row.m_relpos1CrossNormal)),
        .on_b = stacked(from_bullet(row.m_contactNormal2), from_bullet(row.m_relpos2CrossNormal)),
        .target = row.m_rhs / row.m_jacDiagABInv,
        .bounds = {lower, upper}});
  }

  /// Far inside all bounds, with impulses that could stop the whole island.
  void start(double accuracy) {
    double speed = accuracy;
    for (const btSolverConstraint& row : given_.normals) {
      speed = std::max<double>(speed, row.m_rhs / row.m_jacDiagABInv);
    }
    for (const btSolverConstraint& row : given_.joints) {
      speed = std::max<double>(speed, std::abs(row.m_rhs / row.m_jacDiagABInv));
    }
    const double impulse = total_mass_ * speed;
    rows_.reserve(3 * given_.normals.size() + given_.joints.size());
    for (std::size_t i = 0; i < given_.normals.size(); ++i) {
      const Index normal = count_of(rows_);
      add(given_.normals[i], 0, infinity).impulse = impulse;
      const double grip = given_.normals[i].m_friction * impulse;
      for (btSolverConstraint& slide : given_.frictions.subspan(2 * i, 2)) {
        if (grip > 0) add(slide, -grip, grip).normal = normal;
      }
    }
    for (btSolverConstraint& row : given_.joints) {
      const double far = distant_bound * impulse;
      InteriorRow& added = add(row, row.m_lowerLimit < -far ? -infinity : row.m_lowerLimit,
                               row.m_upperLimit > far ? infinity : row.m_upperLimit);
      const double inset = std::min(impulse, (added.bounds[1] - added.bounds[0]) / 2);
      if (inset > 0) {
        added.impulse = std::min(std::max(0.0, added.bounds[0] + inset), added.bounds[1] - inset);
      } else {
        rows_.pop_back();
      }
    }
    for (InteriorRow& row : rows_) {
      row.slack_speeds = {impulse * speed / row.room(0), impulse * speed / row.room(1)};
    }
  }

  /// At the solution, a row has no room at a bound, or no slack speed.
  [[nodiscard]] double mean_product() const {
    double sum = 0, count = 0;
    for (const InteriorRow& row : rows_) {
      for (const std::size_t side : {0U, 1U}) {
        if (!row.is_bounded(side)) continue;
        sum += row.room(side) * row.slack_speeds[side];
        ++count;
      }
    }
    return count > 0 ? sum / count : 0;
  }

  /// Newton's step towards the point at which each such product is `barrier`.
  bool find_direction(double barrier) {
    system_.clear();
    changes_.resize(masses_.size());
    for (Index body = 0; body < masses_.size(); ++body) {
      system_.diagonal(body) = masses_[body];
      for (std::size_t k = 0; k < 6; ++k) {
        changes_[body][k] = -dot(masses_[body][k], velocities_[body]);
      }
    }
    for (InteriorRow& row : rows_) {
      const double per_lower = 1 / row.room(0), per_upper = 1 / row.room(1);
      row.stiffness = 1 / (row.slack_speeds[0] * per_lower + row.slack_speeds[1] * per_upper +
                           1 / (stiffest_row * total_mass_));
      row.wanted = row.target - row.speed(velocities_) + barrier * (per_lower - per_upper);
      system_.add_spring(row.tie, row.on_a, row.on_b, row.stiffness);
      const double impulse = row.impulse + row.stiffness * row.wanted;
      if (row.tie[0] != no_index) add_scaled(changes_[row.tie[0]], row.on_a, impulse);
      if (row.tie[1] != no_index) add_scaled(changes_[row.tie[1]], row.on_b, impulse);
    }
    if (!system_.factor()) return false;
    system_.solve(changes_);
    for (InteriorRow& row : rows_) {
      row.change = row.stiffness * (row.wanted - row.speed(changes_));
      for (const std::size_t side : {0U, 1U}) {
        const double slack = row.slack_speeds[side];
        row.slack_changes[side] =
            (barrier - slack * room_signs[side] * row.change) / row.room(side) - slack;
      }
    }
    return true;
  }

  [[nodiscard]] double longest_share() const {
    double rate = step_share;
    for (const InteriorRow& row : rows_) {
      for (const std::size_t side : {0U, 1U}) {
        if (!row.is_bounded(side)) continue;
        rate = std::max({rate, -room_signs[side] * row.change / row.room(side),
                         -row.slack_changes[side] / row.slack_speeds[side]});
      }
    }
    return step_share / rate;
  }

  void move(double share) {
    for (std::size_t i = 0; i < masses_.size(); ++i) add_scaled(velocities_[i], changes_[i], share);
    for (InteriorRow& row : rows_) {
      row.impulse += share * row.change;
      for (const std::size_t side : {0U, 1U}) {
        row.slack_speeds[side] += share * row.slack_changes[side];
      }
      if (row.normal == no_index) continue;
      // Friction keeps its share of a bound that moves, and so stays inside it.
      const InteriorRow& normal = rows_[row.normal];
      const double grip = normal.source->m_friction * normal.impulse;
      const double growth = grip / row.bounds[1];
      row.impulse *= growth;
      row.bounds = {-grip, grip};
    }
  }

  SolverRows given_;
  std::vector<Index> unknown_of_;  ///< Per body of the solver; no_index if nothing moves it.
  std::vector<Mat6> masses_;
  std::vector<Vec6> velocities_, changes_;
  std::vector<InteriorRow> rows_;
  double total_mass_ = 0, least_mass_ = infinity;
  BlockSystem system_;
};

}  // namespace

bool solve_exactly(const SolverRows& rows, double accuracy, std::size_t most_work) {
  InteriorPoint method(rows);
  if (!method.analyse(most_work)) return false;
  if (!method.solve(accuracy)) return false;
  method.write_back();
  return true;
}

}  // namespace shatter
