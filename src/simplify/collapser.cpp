#include "simplify/collapser.h"

#include <algorithm>
#include <utility>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "geometry/box.h"
#include "geometry/edges.h"
#include "geometry/measure.h"

namespace shatter {
namespace {

/// A move that strays less than this, in units of the model's size, cannot be seen.
constexpr double unseen_distance = 2e-6;

/// Among moves that cost nothing, this takes short edges first, which keeps triangles even.
constexpr double edge_length_weight = 1e-5;

/// The cosine of the farthest that one move may turn a face.
constexpr double least_facing = 0.2;

/// The share of its volume that a closed shard keeps while other moves are left, and at all.
constexpr double careful_volume_share = 0.6;
constexpr double least_volume_share = 0.02;

/// A point with more faces is not costed again for each move beside it, which would be quadratic.
constexpr std::size_t busy_point_faces = 32;

int corner_at(const Triangle& points, Index point) {
  return points[0] == point ? 0 : points[1] == point ? 1 : points[2] == point ? 2 : -1;
}

Vec3 normal_of(const std::array<Vec3, 3>& corners) {
  return double_area_vector(corners[0], corners[1], corners[2]);
}

double volume_under(const std::array<Vec3, 3>& corners) {
  return dot(corners[0], cross(corners[1], corners[2])) / 6;
}

template <typename Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Collapser::Collapser(const ShardMeshes& meshes, std::vector<Index> fewest_triangles)
    : assembly_(assemble(meshes.shards)),
      costs_(assembly_, meshes),
      faces_at_(assembly_.points.size()),
      removed_(assembly_.mesh.triangles.size()),
      states_(meshes.shards.size()),
      versions_(assembly_.points.size()),
      standings_(assembly_.points.size()) {
  for (Index face = 0; face < removed_.size(); ++face) {
    const Triangle points = assembly_.points_of(face);
    removed_[face] = is_pinched(points);
    if (removed_[face]) continue;
    for (const Index point : points) faces_at_[point].push_back(face);
    ShardState& state = states_[assembly_.shard_of_face(face)];
    ++state.faces;
    state.volume += volume_under(assembly_.corners(face));
  }
  parallel_for(states_.size(), [&](std::size_t shard) {
    ShardState& state = states_[shard];
    state.fewest_faces = fewest_triangles[shard];
    if (is_closed(surface_of(meshes.shards[shard]))) state.first_volume = state.volume;
  });
  for (const ShardState& state : states_)
    triangle_count_ += std::max(state.faces, state.fewest_faces);
}

void Collapser::remove_redundant() {
  stage_ = Stage::lossless;
  while (!queue_.empty() || refill()) take_next();
  stage_ = Stage::careful;
  has_moved_ = true;
}

void Collapser::reduce_to(std::size_t most) {
  while (triangle_count_ > most && stage_ != Stage::spent) {
    if (!queue_.empty() || refill()) {
      take_next();
    } else {
      stage_ = stage_ == Stage::careful ? Stage::last_resort : Stage::spent;
      has_moved_ = true;
    }
  }
}

bool Collapser::refill() {
  if (!std::exchange(has_moved_, false)) return false;
  for (Index point = 0; point < faces_at_.size(); ++point) enqueue(point);
  return !queue_.empty();
}

void Collapser::enqueue(Index point) {
  list_moves(point);
  if (!moves_.empty()) push(point, std::ranges::min(moves_).cost, Standing::queued);
}

void Collapser::push(Index point, double cost, Standing standing) {
  queue_.push({cost, point, ++versions_[point]});
  standings_[point] = standing;
}

/// A point is queued at the cost of its cheapest move. Moves beside it mostly raise that, so only
/// now is it costed again, and asked whether the move is allowed.
void Collapser::take_next() {
  throw_if_cancelled();
  const Queued next = queue_.top();
  queue_.pop();
  if (next.version != versions_[next.point]) return;
  standings_[next.point] = Standing::stuck;
  list_moves(next.point);
  std::ranges::sort(moves_);
  if (!moves_.empty() && moves_[0].cost > next.cost)
    return push(next.point, moves_[0].cost, Standing::queued);
  for (const Move move : moves_) {
    if (!keeps_facing(assembly_, next.point, move.to, assembly_.points[move.to]) ||
        !keeps_shards(next.point, move.to))
      continue;
    if (move.cost > next.cost) {
      push(next.point, move.cost, Standing::held_back);
    } else {
      collapse(next.point, move.to, move.cost);
    }
    return;
  }
}

/// A vertex that has an edge to the neighbour becomes the vertex at the other end of it. Any other,
/// as on the far side of a UV seam, keeps its own looks, and pays for dragging them along.
void Collapser::list_moves(Index point) {
  spokes_.clear();
  vertices_.clear();
  moves_.clear();
  for (const Index face : faces_at_[point]) {
    const Triangle& vertices = assembly_.mesh.triangles[face];
    const int k = corner_at(assembly_.points_of(face), point);
    vertices_.push_back(vertices[k]);
    for (const Index target : {vertices[(k + 1) % 3], vertices[(k + 2) % 3]})
      spokes_.push_back({assembly_.point_of(target), vertices[k], target});
  }
  sort_distinct(spokes_);
  sort_distinct(vertices_);

  for (auto spoke = spokes_.begin(); spoke != spokes_.end();) {
    const Index to = spoke->to;
    const Vec3& place = assembly_.points[to];
    double cost = costs_.of_point(point, place);
    for (const Index vertex : vertices_) {
      // Where a seam ends, a vertex has two to choose from, and its faces suffer the worse.
      double worst = -infinity;
      for (; spoke != spokes_.end() && spoke->to == to && spoke->vertex == vertex; ++spoke)
        worst = std::max(worst, costs_.of_vertex(vertex, place, spoke->target));
      cost += worst > -infinity ? worst : costs_.of_vertex(vertex, place, vertex);
    }
    if (stage_ == Stage::lossless && cost > costs_.area(point) * unseen_distance * unseen_distance)
      continue;
    // Halfway between total error, which wears small features away, and mean error, which shrinks.
    if (costs_.area(point) > 0) cost /= std::sqrt(costs_.area(point));
    const double square = length_squared(place - assembly_.points[point]);
    moves_.push_back({std::max(cost, 0.0) + edge_length_weight * square * square, to});
  }
}

/// For point `from` going to `place`, which is that of point `to` unless that is no_index.
bool Collapser::keeps_facing(const Assembly& assembly, Index from, Index to,
                             const Vec3& place) const {
  return std::ranges::all_of(faces_at_[from], [&](Index face) {
    const Triangle points = assembly.points_of(face);
    if (corner_at(points, to) >= 0) return true;
    std::array<Vec3, 3> corners = assembly.corners(face);
    const bool was_needle = is_needle(corners);
    const Vec3 before = normal_of(corners);
    corners[corner_at(points, from)] = place;
    if (is_needle(corners)) return was_needle;

    Vec3 shading;
    for (const Index vertex : assembly.mesh.triangles[face])
      shading += to_double(assembly.mesh.vertices[vertex].normal);
    const Vec3 after = normalized(normal_of(corners));
    const double lit = dot(after, normalized(shading));
    if (was_needle) return lit > 0 || stage_ == Stage::last_resort;
    if (dot(after, normalized(before)) < least_facing) return false;
    // Many small turns must not add up to a face that looks away from its own normals.
    return lit >= std::min(least_facing, dot(normalized(before), normalized(shading))) ||
           stage_ == Stage::last_resort;
  });
}

bool Collapser::keeps_shards(Index from, Index to) {
  changes_.clear();
  for (const Index face : faces_at_[from]) {
    const Index shard = assembly_.shard_of_face(face);
    auto change = std::ranges::find(changes_, shard, &ShardChange::shard);
    if (change == changes_.end()) change = changes_.insert(change, {shard});
    const Triangle points = assembly_.points_of(face);
    std::array<Vec3, 3> corners = assembly_.corners(face);
    change->volume -= volume_under(corners);
    corners[corner_at(points, from)] = assembly_.points[to];
    change->volume += volume_under(corners);
    if (corner_at(points, to) >= 0) ++change->lost_faces;
  }
  const double share = stage_ == Stage::last_resort ? least_volume_share : careful_volume_share;
  return std::ranges::all_of(changes_, [&](const ShardChange& change) {
    const ShardState& state = states_[change.shard];
    if (change.lost_faces > 0 && state.faces < state.fewest_faces + change.lost_faces) return false;
    if (state.first_volume > 0 && state.volume + change.volume < share * state.first_volume)
      return false;
    return keeps_topology(from, to, change);
  });
}

/// The link condition (Dey and others, 1999), within one shard: the two points have no neighbour in
/// common but the tips of the faces between them, and no two faces fold onto each other.
bool Collapser::keeps_topology(Index from, Index to, const ShardChange& change) {
  const auto gather = [&](std::vector<Index>& ring, Index centre, Index left_out) {
    ring.clear();
    for (const Index face : faces_at_[centre]) {
      if (assembly_.shard_of_face(face) != change.shard) continue;
      for (const Index point : assembly_.points_of(face)) {
        if (point != centre && point != left_out) ring.push_back(point);
      }
    }
    sort_distinct(ring);
  };
  gather(other_ring_, to, from);
  if (change.lost_faces == 0) return other_ring_.empty();
  gather(ring_, from, to);
  std::erase_if(ring_,
                [&](Index point) { return !std::ranges::binary_search(other_ring_, point); });
  if (ring_.size() > change.lost_faces) return false;

  const auto spans_tips = [&](Index centre) {
    return std::ranges::any_of(faces_at_[centre], [&](Index face) {
      const auto is_tip = [&](Index point) { return std::ranges::binary_search(ring_, point); };
      return assembly_.shard_of_face(face) == change.shard &&
             std::ranges::count_if(assembly_.points_of(face), is_tip) == 2;
    });
  };
  return !spans_tips(from) || !spans_tips(to);
}

/// Keeps a vertex of a cut face on the projection of the largest face that it has.
void Collapser::slide_uv(Index vertex, Index from, Index to) {
  Index largest = no_index;
  double largest_area = 0;
  for (const Index face : faces_at_[from]) {
    const std::array<Vec3, 3> corners = assembly_.corners(face);
    const double area = length(normal_of(corners));
    if (corner_at(assembly_.mesh.triangles[face], vertex) >= 0 && area > largest_area &&
        !is_needle(corners)) {
      largest = face;
      largest_area = area;
    }
  }
  if (largest == no_index) return;
  std::vector<ShardVertex>& vertices = assembly_.mesh.vertices;
  const auto& [a, b, c] = assembly_.mesh.triangles[largest];
  for (float Vec2f::*axis : {&Vec2f::x, &Vec2f::y}) {
    const Vec3 values{vertices[a].uv.*axis, vertices[b].uv.*axis, vertices[c].uv.*axis};
    vertices[vertex].uv.*axis = static_cast<float>(
        field_through(assembly_.corners(largest), values).at(assembly_.points[to]));
  }
  if (vertices[vertex].detail != no_index)
    assembly_.mesh.details[vertices[vertex].detail].more_uvs.fill(vertices[vertex].uv);
}

void Collapser::collapse(Index from, Index to, double cost) {
  ShardMesh& mesh = assembly_.mesh;
  std::erase_if(spokes_, [&](const Spoke& spoke) { return spoke.to != to; });
  const auto target_of = [&](Index vertex) {
    const auto spoke = std::ranges::find(spokes_, vertex, &Spoke::vertex);
    return spoke == spokes_.end() ? vertex : spoke->target;
  };
  for (const Index vertex : vertices_) {
    if (target_of(vertex) != vertex) {
      costs_.merge_vertices(vertex, target_of(vertex));
    } else if (mesh.vertices[vertex].interior) {
      slide_uv(vertex, from, to);
    }
  }
  costs_.merge_points(from, to);
  for (const ShardChange& change : changes_) {
    states_[change.shard].faces -= change.lost_faces;
    states_[change.shard].volume += change.volume;
    triangle_count_ -= change.lost_faces;
  }

  std::vector<Index> neighbours;
  for (const Index face : std::exchange(faces_at_[from], {})) {
    const Triangle points = assembly_.points_of(face);
    removed_[face] = corner_at(points, to) >= 0;
    for (const Index point : points) {
      if (point == from) continue;
      neighbours.push_back(point);
      if (removed_[face]) std::erase(faces_at_[point], face);
    }
    if (removed_[face]) continue;
    Index& vertex = mesh.triangles[face][corner_at(points, from)];
    vertex = target_of(vertex);
    faces_at_[to].push_back(face);
  }
  for (const Index vertex : vertices_) mesh.vertices[vertex].position = to;

  has_moved_ = true;
  sort_distinct(neighbours);
  for (const Index point : neighbours) {
    if (standings_[point] == Standing::queued) continue;
    if (faces_at_[point].size() <= busy_point_faces) {
      enqueue(point);
    } else if (standings_[point] == Standing::stuck) {
      push(point, cost, Standing::held_back);
    }
  }
}

void Collapser::settle(Assembly& settled, std::vector<ShardState>& states, Index point) const {
  std::vector<Index> vertices;
  for (const Index face : faces_at_[point])
    vertices.push_back(settled.mesh.triangles[face][corner_at(settled.points_of(face), point)]);
  sort_distinct(vertices);
  Vec3& place = settled.points[point];
  Vec3 shift = costs_.best_shift(point, place, vertices);
  if (length(shift) < 10 * unseen_distance) return;
  if (!keeps_facing(settled, point, no_index, place + shift)) shift *= 0.5;
  if (!keeps_facing(settled, point, no_index, place + shift)) return;

  const auto add_volumes = [&](double sign) {
    for (const Index face : faces_at_[point])
      states[settled.shard_of_face(face)].volume +=
          sign * dot(normal_of(settled.corners(face)), shift) / 6;
  };
  add_volumes(1);
  const bool crushes = std::ranges::any_of(vertices, [&](Index vertex) {
    const Index shard = settled.shard_of[vertex];
    return states[shard].first_volume > 0 &&
           states[shard].volume < careful_volume_share * states_[shard].volume;
  });
  if (crushes) return add_volumes(-1);
  place += shift;
  Vec3f& position = settled.mesh.positions[point];
  position = to_float(to_double(position) + shift * settled.size);
}

std::vector<ShardMesh> Collapser::shards() const {
  Assembly settled = assembly_;
  std::vector<ShardState> states = states_;
  for (Index point = 0; point < faces_at_.size(); ++point) {
    if (!faces_at_[point].empty()) settle(settled, states, point);
  }
  std::vector<std::vector<Index>> faces(states_.size());
  for (Index face = 0; face < removed_.size(); ++face) {
    if (!removed_[face]) faces[assembly_.shard_of_face(face)].push_back(face);
  }
  std::vector<ShardMesh> result(faces.size());
  parallel_for(result.size(),
               [&](std::size_t shard) { result[shard] = part_of(settled.mesh, faces[shard]); });
  return result;
}

}  // namespace shatter
