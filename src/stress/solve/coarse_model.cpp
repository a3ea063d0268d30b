#include "stress/solve/coarse_model.h"

#include <algorithm>

namespace shatter {
namespace {

using Clumps = std::vector<std::vector<Index>>;

/// Whether an entry ties its two nodes together. It does not across a crack or to a fixed node.
bool is_tie(const BlockMatrix& matrix, Index row, Index entry) {
  const Index column = matrix.columns[entry];
  const auto& [x, y, z] = matrix.blocks[entry].rows;
  const double weakest = 1e-4 * std::max(trace(matrix.blocks[matrix.diagonal[row]]),
                                         trace(matrix.blocks[matrix.diagonal[column]]));
  return column != row && dot(x, x) + dot(y, y) + dot(z, z) > weakest * weakest;
}

/// Small clumps save iterations but make the factoring dearer: much so in a bulky body, and hardly
/// at all in a sheet, which also needs them most.
std::size_t clump_size(const BlockMatrix& matrix, const ElementGraph& graph) {
  double bare_faces = 0;
  for (Index element = 0; element < graph.element_count(); ++element) {
    bare_faces += static_cast<double>(std::ranges::count(graph.neighbours(element), no_index));
  }
  const double bulk = std::min(0.4, 0.035 * graph.element_count() / bare_faces);
  return static_cast<std::size_t>(std::max(14.0, bulk * std::sqrt(matrix.size())));
}

/// Grows clumps of about `size` nodes, breadth first. Scraps between them join a neighbour.
Clumps grow_clumps(const BlockMatrix& matrix, std::size_t size, std::vector<Index>& clump_of) {
  Clumps clumps;
  clump_of.assign(matrix.size(), no_index);
  for (Index seed = 0; seed < matrix.size(); ++seed) {
    if (clump_of[seed] != no_index) continue;
    const Index own = count_of(clumps);
    Index neighbour = no_index;
    std::vector<Index> members{seed};
    clump_of[seed] = own;
    for (std::size_t next = 0; next < members.size() && members.size() < size; ++next) {
      const Index row = members[next];
      for (Index entry = matrix.first[row]; entry < matrix.first[row + 1]; ++entry) {
        const Index node = matrix.columns[entry];
        if (clump_of[node] == own || !is_tie(matrix, row, entry)) continue;
        if (clump_of[node] == no_index) {
          clump_of[node] = own;
          members.push_back(node);
        } else if (neighbour == no_index) {
          neighbour = clump_of[node];
        }
      }
    }
    if (members.size() > 1 && (3 * members.size() >= size || neighbour == no_index)) {
      clumps.push_back(std::move(members));
      continue;
    }
    for (const Index node : members) {
      clump_of[node] = neighbour;
      if (neighbour != no_index) clumps[neighbour].push_back(node);
    }
  }
  return clumps;
}

/// The stiffness between two clumps: force and torque against shift and turn.
struct Coupling {
  Index clump = 0;
  std::array<std::array<Mat3, 2>, 2> quarters{};

  void add(const Mat3& block, const Vec3& own_arm, const Vec3& other_arm) {
    const auto& [x, y, z] = block.rows;
    const Mat3 turned{{cross(other_arm, x), cross(other_arm, y), cross(other_arm, z)}};
    const Vec3& r = own_arm;
    const auto torque_of = [&](const Mat3& force) {
      const auto& [a, b, c] = force.rows;
      return Mat3{{r.y * c - r.z * b, r.z * a - r.x * c, r.x * b - r.y * a}};
    };
    quarters[0][0] = quarters[0][0] + block;
    quarters[0][1] = quarters[0][1] + turned;
    quarters[1][0] = quarters[1][0] + torque_of(block);
    quarters[1][1] = quarters[1][1] + torque_of(turned);
  }

  void append_lower(Index own, std::vector<SparseCholesky::Entry>& entries) const {
    for (Index i = 0; i < 6; ++i) {
      for (Index j = 0; j < (clump == own ? i + 1 : 6); ++j) {
        double value = quarters[i / 3][j / 3].rows[i % 3][j % 3];
        // A clump whose nodes lie on a line resists no turn about it.
        if (clump == own && i == j && i >= 3) value += 1e-12 * trace(quarters[1][1]);
        entries.push_back({static_cast<int>(6 * own + i), static_cast<int>(6 * clump + j), value});
      }
    }
  }
};

}  // namespace

CoarseModel::CoarseModel(const BlockMatrix& matrix, const std::vector<Vec3>& nodes,
                         const ElementGraph& graph)
    : arms_(nodes.size()) {
  const Clumps clumps = grow_clumps(matrix, clump_size(matrix, graph), clump_of_);
  clump_count_ = count_of(clumps);
  if (clumps.empty()) return;
  for (const std::vector<Index>& members : clumps) {
    Vec3 sum;
    for (const Index node : members) sum += nodes[node];
    for (const Index node : members) arms_[node] = nodes[node] - sum / count_of(members);
  }

  std::vector<SparseCholesky::Entry> entries;
  std::vector<Coupling> couplings;
  for (Index own = 0; own < clump_count_; ++own) {
    couplings.clear();
    for (const Index row : clumps[own]) {
      for (Index entry = matrix.first[row]; entry < matrix.first[row + 1]; ++entry) {
        const Index column = matrix.columns[entry];
        const Index other = clump_of_[column];
        if (other > own) continue;
        auto found = std::find_if(couplings.begin(), couplings.end(),
                                  [&](const Coupling& known) { return known.clump == other; });
        if (found == couplings.end()) found = couplings.insert(found, Coupling{other});
        found->add(matrix.blocks[entry], arms_[row], arms_[column]);
      }
    }
    for (const Coupling& coupling : couplings) coupling.append_lower(own, entries);
  }
  factors_ = std::make_unique<SparseCholesky>(static_cast<int>(6 * clump_count_), entries);
}

void CoarseModel::add_response(const NodeVectors& forces, NodeVectors& displacements) const {
  if (!factors_) return;
  std::vector<double> values(6 * std::size_t{clump_count_});
  for (std::size_t node = 0; node < forces.size(); ++node) {
    if (clump_of_[node] == no_index) continue;
    double* load = &values[6 * clump_of_[node]];
    const Vec3 torque = cross(arms_[node], forces[node]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      load[axis] += forces[node][axis];
      load[3 + axis] += torque[axis];
    }
  }
  factors_->solve(values);
  for (std::size_t node = 0; node < forces.size(); ++node) {
    if (clump_of_[node] == no_index) continue;
    const double* motion = &values[6 * clump_of_[node]];
    displacements[node] += Vec3{motion[0], motion[1], motion[2]} +
                           cross({motion[3], motion[4], motion[5]}, arms_[node]);
  }
}

}  // namespace shatter
