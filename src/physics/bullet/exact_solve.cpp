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

/// Friction's moving bounds can stall it close to the solution, which is still far better than what
/// sweeps give. So after this many rounds, each one halves the accuracy that is asked for.
constexpr int patient_rounds = 20;
constexpr double greatest_rebound = 2;  ///< Of such a solution, against the speed that it stops.

/// How far a round may go towards a bound, which it must never reach.
constexpr double step_share = 0.99;

// What a round aims to leave of the barrier: little after a long step, more after a short one.
constexpr double least_centring = 0.03;
constexpr double most_centring = 0.5;

/// A row acts on no more than this many times the island's mass, or rounding would lose the rest.
constexpr double stiffest_row = 1e5;

/// A contact that gives acts on this many times its heavier body's mass. Were it rigid, a shard
/// that is wedged against a bar would tear the bar rather than move.
constexpr double giving_contact = 10;

/// A bound of over this many times the greatest impulse that is expected is taken as none.
constexpr double distant_bound = 1e4;

/// The start's errors shrink with each step. This much of them may remain.
constexpr double forgotten_start = 1e-6;

// Enough for chains, however they are tangled, and for a small sheet. Sweeps serve a larger one
// well.
constexpr std::size_t work_for_few_joints = 600;
constexpr std::size_t work_for_a_link = 8;

/// Under a blow, sweeps would make a trampoline of a sheet. That is worth this much,
constexpr std::size_t work_for_a_blow = 200'000;
constexpr double blow_speed = 10;  ///< from this many times the speed that gravity adds in a step.
constexpr double blow_accuracy = 0.01;  ///< Of its speed.

struct InteriorRow {
  btSolverConstraint* source = nullptr;
  BlockSystem::Tie tie{};
  Vec6 on_a{}, on_b{};
  double target = 0, impulse = 0;
  std::array<double, 2> bounds{};  ///< Lower and upper; either may be infinite.
  double give = 0;          ///< Speed that it forgoes for each unit of impulse that it gains.
  Index normal = no_index;  ///< For friction: the row that bounds it.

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
  void add_to(std::span<Vec6> momenta, double push) const {
    if (tie[0] != no_index) add_scaled(momenta[tie[0]], on_a, push);
    if (tie[1] != no_index) add_scaled(momenta[tie[1]], on_b, push);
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
  /// Bodies that are not `chosen` keep their velocities, and their contacts their impulses. With
  /// `gives`, the other contacts are taken only part of the way.
  InteriorPoint(const SolverRows& rows, std::span<const char> chosen, bool gives)
      : given_(rows), gives_(gives) {
    for (std::size_t i = 0; i < rows.bodies.size(); ++i) {
      const btSolverBody& body = rows.bodies[i];
      unknown_of_.push_back(chosen[i] != 0 && body.m_invMass.x() > 0 ? count_of(masses_)
                                                                     : no_index);
      if (unknown_of_.back() == no_index) continue;
      masses_.push_back(mass_matrix(*body.m_originalBody));
      total_mass_ += masses_.back()[0][0];
      least_mass_ = std::min(least_mass_, masses_.back()[0][0]);
    }
    velocities_.resize(masses_.size());
    others_.resize(masses_.size());
  }

  /// Leaves out the contacts that are not above or below their bodies, which lose their impulses.
  void keep_to_beds(const btVector3& up) { up_ = up; }

  bool analyse(std::size_t most_work) {
    std::vector<BlockSystem::Tie> ties;
    for (const auto some : {given_.normals, given_.joints}) {
      for (const btSolverConstraint& row : some) {
        if (!is_chosen(row) || is_left_out(row)) continue;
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
      const double enough =
          round < patient_rounds ? goal : goal * std::pow(2, round - patient_rounds);
      if (barrier <= enough && start_left <= forgotten_start) return barrier <= goal || is_tame();
      if (!find_direction(std::max(centring * barrier, goal / 2))) return false;
      const double share = longest_share();
      move(share);
      start_left *= 1 - share;
      centring = std::clamp((1 - share) * (1 - share), least_centring, most_centring);
    }
    return false;
  }

  void write_back() const {
    for (std::size_t i = 0; i < given_.normals.size(); ++i) {
      if (!is_left_out(given_.normals[i])) continue;
      given_.normals[i].m_appliedImpulse = 0;
      for (auto& slide : given_.frictions.subspan(2 * i, 2)) slide.m_appliedImpulse = 0;
    }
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

  [[nodiscard]] bool is_chosen(const btSolverConstraint& row) const {
    return std::ranges::all_of(std::array{row.m_solverBodyIdA, row.m_solverBodyIdB}, [&](int body) {
      return unknown_of_[body] != no_index || given_.bodies[body].m_invMass.x() == 0;
    });
  }

  [[nodiscard]] bool is_left_out(const btSolverConstraint& row) const {
    return up_ && std::abs(row.m_contactNormal1.dot(*up_)) < 0.5F;
  }

  [[nodiscard]] InteriorRow row_of(btSolverConstraint& row, double lower, double upper) const {
    return {
        .source = &row,
        .tie = tie_of(row),
        .on_a = stacked(from_bullet(row.m_contactNormal1), from_bullet(row.m_relpos1CrossNormal)),
        .on_b = stacked(from_bullet(row.m_contactNormal2), from_bullet(row.m_relpos2CrossNormal)),
        .target = row.m_rhs / row.m_jacDiagABInv,
        .bounds = {lower, upper}};
  }

  InteriorRow& add(btSolverConstraint& row, double lower, double upper) {
    return rows_.emplace_back(row_of(row, lower, upper));
  }

  void add_contact(std::size_t contact, double impulse) {
    btSolverConstraint& source = given_.normals[contact];
    const std::span<btSolverConstraint> slides = given_.frictions.subspan(2 * contact, 2);
    if (is_left_out(source)) return;
    if (!is_chosen(source) || (gives_ && source.m_appliedImpulse == 0)) {
      for (btSolverConstraint* row : {&source, &slides.front(), &slides.back()}) {
        row_of(*row, 0, 0).add_to(others_, row->m_appliedImpulse);
      }
      return;
    }
    const Index normal = count_of(rows_);
    add(source, 0, infinity).impulse = impulse;
    const double grip = source.m_friction * impulse;
    for (btSolverConstraint& slide : slides) {
      if (grip > 0) add(slide, -grip, grip).normal = normal;
    }
    if (!gives_) return;
    double heavier = least_mass_;
    for (const Index body : tie_of(source)) {
      if (body != no_index) heavier = std::max(heavier, masses_[body][0][0]);
    }
    for (InteriorRow& row : std::span(rows_).subspan(normal))
      row.give = 1 / (giving_contact * heavier);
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
    fastest_ = speed;
    const double impulse = total_mass_ * speed;
    rows_.reserve(3 * given_.normals.size() + given_.joints.size());
    for (std::size_t i = 0; i < given_.normals.size(); ++i) add_contact(i, impulse);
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

  /// Where a wedged body has no way out, what comes near to a solution shoots it off.
  [[nodiscard]] bool is_tame() const {
    return std::ranges::all_of(velocities_, [&](const Vec6& change) {
      return length(linear_part(change)) <= greatest_rebound * fastest_;
    });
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
        changes_[body][k] = others_[body][k] - dot(masses_[body][k], velocities_[body]);
      }
    }
    for (InteriorRow& row : rows_) {
      const double per_lower = 1 / row.room(0), per_upper = 1 / row.room(1);
      row.stiffness = 1 / (row.slack_speeds[0] * per_lower + row.slack_speeds[1] * per_upper +
                           row.give + 1 / (stiffest_row * total_mass_));
      row.wanted = row.target - row.speed(velocities_) + barrier * (per_lower - per_upper) -
                   row.give * (row.impulse - row.source->m_appliedImpulse);
      system_.add_spring(row.tie, row.on_a, row.on_b, row.stiffness);
      row.add_to(changes_, row.impulse + row.stiffness * row.wanted);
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
  bool gives_;
  std::optional<btVector3> up_;
  std::vector<Index> unknown_of_;  ///< Per body of the solver; no_index if nothing moves it.
  std::vector<Mat6> masses_;
  std::vector<Vec6> velocities_, changes_;
  std::vector<Vec6> others_;  ///< Per unknown: the momentum from rows that are left as they are.
  std::vector<InteriorRow> rows_;
  double total_mass_ = 0, least_mass_ = infinity;
  double fastest_ = 0;  ///< The most speed that any row lacked at the start.
  BlockSystem system_;
};

bool solve_with(InteriorPoint method, double accuracy, std::size_t most_work) {
  if (!method.analyse(most_work) || !method.solve(accuracy)) return false;
  method.write_back();
  return true;
}

}  // namespace

bool solve_exactly(const SolverRows& rows, double accuracy, std::size_t most_work,
                   const std::optional<btVector3>& up) {
  InteriorPoint method(rows, std::vector<char>(rows.bodies.size(), 1), false);
  if (up) method.keep_to_beds(*up);
  return solve_with(std::move(method), accuracy, most_work);
}

bool solve_joints(const SolverRows& rows, double accuracy, double fall) {
  std::vector<char> jointed(rows.bodies.size());
  for (const btSolverConstraint& row : rows.joints) {
    jointed[row.m_solverBodyIdA] = jointed[row.m_solverBodyIdB] = 1;
  }
  // What is heavier than the jointed body that it presses is part of that one's load.
  std::vector<char> chosen = jointed;
  double blow = 0;
  for (const btSolverConstraint& row : rows.normals) {
    const auto lightness = [&](int body) { return rows.bodies[body].m_invMass.x(); };
    const auto [heavy, light] = by_weight(rows, row);
    if (row.m_appliedImpulse == 0 || jointed[light] == 0 || lightness(heavy) == 0) continue;
    chosen[heavy] = 1;
    if (jointed[heavy] != 0) continue;
    blow = std::max<double>(
        blow, row.m_rhs / row.m_jacDiagABInv + row.m_appliedImpulse * lightness(heavy));
  }
  const bool is_struck = blow > blow_speed * fall;
  const auto count = static_cast<std::size_t>(std::ranges::count(chosen, 1));
  return solve_with({rows, chosen, true}, std::max(accuracy, blow_accuracy * blow),
                    (is_struck ? work_for_a_blow : work_for_few_joints) + work_for_a_link * count);
}

}  // namespace shatter
