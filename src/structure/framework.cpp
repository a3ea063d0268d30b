// The rigid-body-spring model of Kawai (1978).

#include "structure/framework.h"

#include <algorithm>
#include <limits>

#include "structure/clusters.h"

namespace shatter {
namespace {

/// A chunk of more shards breaks along the borders of its nodes, and its pieces more finely.
constexpr std::size_t most_nodes = 200;

/// Of a node's own stiffness. It keeps a loose chunk from drifting, and carries next to no load.
constexpr double tether_share = 1e-11;

/// The least second moment of a member, over its area squared: that of a strip 800 times as wide as
/// it is deep. It keeps rounding from making a hinge of it.
constexpr double thinnest_member = 1e-4;

/// Each round lets go of the supports that would pull.
constexpr int support_rounds = 4;

constexpr Mat3 unit_matrix = diagonal_matrix({1, 1, 1});

Mat3 turning_stiffness(const Framework::Member& member) {
  const double least = thinnest_member * member.area * member.area;
  return (unit_matrix * (trace(member.spread) + least) - member.spread) * member.stiffness;
}

/// Three vectors whose outer products add up to a positive definite matrix.
std::array<Vec3, 3> square_roots(Mat3 matrix) {
  std::array<Vec3, 3> roots;
  for (std::size_t k = 0; k < 3; ++k) {
    if (matrix.rows[k][k] > 0) roots[k] = matrix.rows[k] / std::sqrt(matrix.rows[k][k]);
    matrix = matrix - outer_product(roots[k], roots[k]);
  }
  return roots;
}

Vec3 solved(const Mat3& m, const Vec3& v) {
  const auto& [a, b, c] = m.rows;
  const double whole = determinant(m);
  return whole > 0 ? (cross(b, c) * v.x + cross(c, a) * v.y + cross(a, b) * v.z) / whole : Vec3{};
}

}  // namespace

Framework::Framework(const BondGraph& graph, std::span<const Index> chunk)
    : graph_(&graph),
      chunk_(chunk.begin(), chunk.end()),
      node_of_(cluster_shards(graph, chunk, most_nodes)) {
  make_nodes();
  make_members();
  std::vector<BlockSystem::Tie> ties;
  ties.reserve(members_.size());
  for (const Member& member : members_) {
    ties.push_back({nodes_[member.nodes[0]].unknown, nodes_[member.nodes[1]].unknown});
  }
  system_.analyse(unknown_count_, ties, std::numeric_limits<std::size_t>::max());
}

Index Framework::node_of(Index shard) const { return node_of_[place_in(chunk_, shard)]; }

void Framework::make_nodes() {
  const Fracture& fracture = graph_->fracture();
  nodes_.resize(std::ranges::max(node_of_) + 1);
  std::vector<char> anchored(nodes_.size());
  for (Index i = 0; i < chunk_.size(); ++i) {
    const Shard& shard = fracture.shards[chunk_[i]];
    Node& node = nodes_[node_of_[i]];
    node.mass += graph_->mass_of(chunk_[i]);
    node.centre += shard.mass.centre * graph_->mass_of(chunk_[i]);
    node.object = shard.object;
    node.modulus = fracture.substance_of(chunk_[i]).youngs_modulus;
    node.size += shard.mass.volume;
    if (graph_->is_anchored(chunk_[i]) && !shard.chip) anchored[node_of_[i]] = 1;
  }
  for (Index i = 0; i < nodes_.size(); ++i) {
    nodes_[i].centre = nodes_[i].centre / nodes_[i].mass;
    nodes_[i].size = std::cbrt(nodes_[i].size);
    if (anchored[i] == 0) nodes_[i].unknown = unknown_count_++;
  }
  for (Index i = 0; i < chunk_.size(); ++i) {
    const MassProperties& own = fracture.shards[chunk_[i]].mass;
    Node& node = nodes_[node_of_[i]];
    node.inertia =
        node.inertia + inertia_about(own.inertia * fracture.substance_of(chunk_[i]).density,
                                     graph_->mass_of(chunk_[i]), own.centre - node.centre);
  }
}

void Framework::make_members() {
  const Fracture& fracture = graph_->fracture();
  struct Entry {
    std::array<Index, 3> key;  ///< Two nodes, and a side of the first.
    Index bond;
    Vec3 normal;
  };
  std::vector<Entry> entries;
  for (Index i = 0; i < chunk_.size(); ++i) {
    for (const Index index : graph_->bonds_of(chunk_[i])) {
      const Bond& bond = fracture.bonds[index];
      if (bond.shards[0] != chunk_[i] || !graph_->links()[index].holds() || !(bond.area > 0))
        continue;
      const Index a = node_of_[i], b = node_of(bond.shards[1]);
      if (a == b || fracture.shards[chunk_[i]].chip || fracture.shards[bond.shards[1]].chip)
        continue;
      const Vec3 normal = a < b ? bond.normal : -bond.normal;
      const std::size_t axis = max_axis(abs_each(normal));
      const auto side = static_cast<Index>(2 * axis + (normal[axis] > 0 ? 1 : 0));
      entries.push_back(
          {{std::min(a, b), std::max(a, b), nodes_[a].object == nodes_[b].object ? 0 : side},
           index,
           normal});
    }
  }
  std::ranges::stable_sort(entries, {}, &Entry::key);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& [key, index, normal] = entries[i];
    if (i == 0 || key != entries[i - 1].key) members_.push_back({.nodes = {key[0], key[1]}});
    Member& member = members_.back();
    const Bond& bond = fracture.bonds[index];
    member.bonds.push_back(index);
    member.area += bond.area;
    member.centre += bond.centre * bond.area;
    member.facing += normal * bond.area;
  }
  for (Member& member : members_) {
    member.centre = member.centre / member.area;
    for (const Index index : member.bonds) {
      const Bond& bond = fracture.bonds[index];
      const Vec3 arm = bond.centre - member.centre;
      member.spread = member.spread + spread_of(bond) + outer_product(arm, arm) * bond.area;
    }
    // A joint between objects has some give, so a pane is not made to carry the wall around it.
    const Node &a = nodes_[member.nodes[0]], &b = nodes_[member.nodes[1]];
    member.stiffness = std::min(a.modulus, b.modulus) /
                       (distance(a.centre, member.centre) + distance(b.centre, member.centre) +
                        thinnest_member * std::sqrt(member.area));
  }
  members_at_.assign(nodes_.size(), [&](const auto& put) {
    for (Index i = 0; i < members_.size(); ++i) {
      for (const Index node : members_[i].nodes) put(node, i);
    }
  });
}

void Framework::assemble() {
  system_.clear();
  for (const Member& member : members_) {
    const Node &a = nodes_[member.nodes[0]], &b = nodes_[member.nodes[1]];
    const std::array<Vec3, 3> turns = square_roots(turning_stiffness(member));
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3& axis = unit_matrix.rows[k];
      system_.add_spring(
          {a.unknown, b.unknown}, stacked(axis, cross(member.centre - a.centre, axis)),
          stacked(-axis, cross(axis, member.centre - b.centre)), member.stiffness * member.area);
      system_.add_spring({a.unknown, b.unknown}, stacked({}, turns[k]), stacked({}, -turns[k]), 1);
    }
  }
  for (const Node& node : nodes_) {
    if (node.unknown == no_index) continue;
    Mat6& block = system_.diagonal(node.unknown);
    for (std::size_t k = 0; k < 6; ++k) {
      const double own = node.modulus * node.size * (k < 3 ? 1 : node.size * node.size);
      block[k][k] += tether_share * (block[k][k] > 0 ? block[k][k] : own);
    }
  }
}

void Framework::add_load(std::vector<Vec6>& sums, Index node, const Vec3& at, const Vec3& force,
                         const Vec3& moment) const {
  if (nodes_[node].unknown == no_index) return;
  add_scaled(sums[nodes_[node].unknown],
             stacked(force, moment + cross(at - nodes_[node].centre, force)), 1);
}

std::vector<Vec6> Framework::node_loads(std::span<const Load> loads, const Vec3& gravity) const {
  std::vector<Vec6> sums(unknown_count_);
  for (const Load& load : loads)
    add_load(sums, node_of(load.shard), load.at, load.force, load.moment);

  // What each kilogram pulls with: its weight, or else its reluctance to follow the loads.
  Vec3 pull = gravity, twist, centre;
  if (unknown_count_ == nodes_.size()) {
    double mass = 0;
    for (const Node& node : nodes_) {
      mass += node.mass;
      centre += node.centre * node.mass;
    }
    centre = centre / mass;
    Mat3 inertia;
    for (const Node& node : nodes_) {
      inertia = inertia + inertia_about(node.inertia, node.mass, node.centre - centre);
    }
    Vec3 force, moment;
    for (const Load& load : loads) {
      force += load.force;
      moment += load.moment + cross(load.at - centre, load.force);
    }
    pull = force / -mass;
    twist = -solved(inertia, moment);
  }
  for (Index i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    add_load(sums, i, node.centre, (pull + cross(twist, node.centre - centre)) * node.mass,
             node.inertia * twist);
  }
  return sums;
}

void Framework::take_moves(std::span<const Vec6> moves) {
  for (Member& member : members_) {
    Vec3 shift, turn;
    for (const std::size_t side : {0U, 1U}) {
      const Node& node = nodes_[member.nodes[side]];
      if (node.unknown == no_index) continue;
      const Vec6& move = moves[node.unknown];
      const double sign = side == 0 ? 1 : -1;
      shift += (linear_part(move) + cross(angular_part(move), member.centre - node.centre)) * sign;
      turn += angular_part(move) * sign;
    }
    member.force = shift * (member.stiffness * member.area);
    member.moment = turning_stiffness(member) * turn;
  }
}

bool Framework::solve(std::span<const Load> loads, const Vec3& gravity) {
  if (!is_factored_) {
    assemble();
    is_factored_ = system_.factor();
    if (!is_factored_) return false;
  }
  std::vector<Vec6> moves = node_loads(loads, gravity);
  system_.solve(moves);
  take_moves(moves);
  return true;
}

bool Framework::solve_on_supports(std::span<const Load> loads, const Vec3& gravity) {
  struct Spring {
    Index unknown;
    Vec6 row;
    double stiffness;
  };
  std::vector<Vec6> sums = node_loads(loads, gravity);
  std::vector<Spring> springs;
  for (const Load& load : loads) {
    const Index index = node_of(load.shard);
    const Node& node = nodes_[index];
    if (load.support == Vec3{} || node.unknown == no_index) continue;
    add_load(sums, index, load.at, load.support * -dot(load.force, load.support), {});
    springs.push_back({node.unknown,
                       stacked(load.support, cross(load.at - node.centre, load.support)),
                       node.modulus * node.size});
  }
  is_factored_ = false;
  std::vector<Vec6> moves;
  for (int round = 0; round < support_rounds; ++round) {
    assemble();
    for (const Spring& spring : springs) {
      system_.add_spring({spring.unknown, no_index}, spring.row, {}, spring.stiffness);
    }
    if (!system_.factor()) return false;
    moves = sums;
    system_.solve(moves);
    const auto pulls = [&](const Spring& spring) {
      return dot(spring.row, moves[spring.unknown]) > 0;
    };
    if (std::erase_if(springs, pulls) == 0) break;
  }
  take_moves(moves);
  return true;
}

}  // namespace shatter
