#include "physics/breaking/chunks.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "geometry/convex_hull.h"

namespace shatter {
namespace {

/// As a share of a typical shard's. The solver cannot hold a lighter crumb between two shards.
constexpr double least_mass = 1e-3;
constexpr double crumbs_across_a_shard = 20;  ///< The mass added to one is spread at least so wide.

// A chunk's outline is as true as one shard's, while it has few enough points to test in each step.
constexpr double chunk_outline_tolerance = 0.002;
constexpr Index chunk_outline_vertices = 512;

// A shard at a bent bond turns as if its mass were this many times as far out as its neighbour,
constexpr double jointed_arm = 1;
/// and has at least this share of that one's mass.
constexpr double jointed_mass_share = 0.3;

std::vector<const AnchorOptions*> pointers_to(std::span<const AnchorOptions> anchors) {
  std::vector<const AnchorOptions*> pointers;
  for (const AnchorOptions& anchor : anchors) pointers.push_back(&anchor);
  return pointers;
}

/// Fewer shards than this stay in the processor's cache, in any order.
constexpr std::size_t fewest_to_order = 256;

}  // namespace

std::vector<char> Chunks::find_anchored(const Fracture& fracture, Warnings& warnings) const {
  std::vector<char> anchored;
  for (const Shard& shard : fracture.shards) {
    anchored.push_back(fracture.parts[shard.part].fixed ? 1 : 0);
  }
  for (std::size_t k = 0; k < anchors_.size(); ++k) {
    const ZoneTest test(anchors_[k]->zone);
    bool holds_any = false;
    for (std::size_t i = 0; i < anchored.size(); ++i) {
      if (!test.touches(fracture.shards[i].piece.surface)) continue;
      anchored[i] = 1;
      holds_any = true;
    }
    if (!holds_any) {
      warnings.push_back(fmt::format(
          "anchor.{} holds nothing: no shard reaches into this [[anchor]], so move or enlarge it",
          k));
    }
  }
  return anchored;
}

Chunks::Chunks(World& world, const Fracture& fracture, const SimulationOptions& options,
               const ModelFacts& model, Random random, Warnings& warnings)
    : world_(&world),
      anchors_(pointers_to(options.anchors)),
      is_cut_by_hits_(options.dynamic.enabled),
      typical_(model.typical),
      graph_(fracture, options.bonds, find_anchored(fracture, warnings), random),
      parts_(fracture.shards.size()) {
  std::vector<Index> all(parts_.size());
  std::iota(all.begin(), all.end(), Index{0});
  shape_parts(all);

  const Vec3 spin = options.spin * radians(1);
  for (std::vector<Index>& shards : in_order_of_hulls(graph_.chunks_of(all))) {
    RigidBody body = assemble(shards);
    body.pose = {body.pivot, {}};
    if (body.state == BodyState::awake && options.hold.enabled) body.state = BodyState::held;
    if (body.state == BodyState::awake) {
      body.velocity = options.velocity + cross(spin, body.pivot - model.centre);
      body.spin = spin;
    }
    add(std::move(body), std::move(shards), no_index);
  }
}

// Shards that touch are worked on together, so they are kept close in memory.
std::vector<Index> Chunks::neighbours_together(std::span<const Index> shards) const {
  if (shards.size() < fewest_to_order) return {shards.begin(), shards.end()};
  std::vector<Box> points;
  points.reserve(shards.size());
  for (const Index shard : shards) points.push_back({pivot_of(shard), pivot_of(shard)});
  std::vector<Index> ordered = Bvh(points).items();
  for (Index& item : ordered) item = shards[item];
  return ordered;
}

std::vector<std::vector<Index>> Chunks::in_order_of_hulls(
    std::vector<std::vector<Index>> chunks) const {
  if (parts_.size() < fewest_to_order) return chunks;
  std::ranges::sort(chunks, {}, [&](const std::vector<Index>& shards) {
    return parts_[shards.front()].hulls.front();
  });
  return chunks;
}

void Chunks::shape_parts(std::span<const Index> fresh) {
  const Fracture& fracture = graph_.fracture();
  const std::vector<Index> shards = neighbours_together(fresh);
  std::vector<CollisionShape> shapes = collision_shapes(fracture, shards, typical_);
  std::vector<std::vector<Hull>> hulls(shards.size());
  parallel_for(shards.size(), [&](std::size_t i) {
    Part& part = parts_[shards[i]];
    part.shape = std::move(shapes[i]);
    part.size = bounds_of(part.shape.outline).size();
    for (const Surface& convex : part.shape.hulls) hulls[i].push_back(Hull::filling(convex));
  });
  for (std::size_t i = 0; i < shards.size(); ++i) {
    for (Hull& hull : hulls[i]) {
      parts_[shards[i]].hulls.push_back(world_->add_hull(std::move(hull)));
    }
  }
  shard_of_hull_.assign(world_->collisions().hull_count(), no_index);
  for (Index shard = 0; shard < parts_.size(); ++shard) {
    for (const Index hull : parts_[shard].hulls) shard_of_hull_[hull] = shard;
  }
}

// Sweeps of the solver pass a moment down a chain of slight bodies too slowly, and it crumples. So
// each shard at a bent bond is made harder to turn. The chain as a whole turns much as before.
void Chunks::steady_joints(RigidBody& body, std::span<const Index> shards) const {
  for (const Index shard : shards) {
    double mass = 0, span = 0;
    for (const Index bond : graph_.bonds_of(shard)) {
      if (!graph_.links()[bond].bends()) continue;
      const Index other = graph_.links()[bond].other(shard);
      mass = std::max({mass, graph_.mass_of(shard), jointed_mass_share * graph_.mass_of(other)});
      span = std::max(span, distance(pivot_of(shard), pivot_of(other)));
    }
    if (shards.size() == 1) body.mass = std::max(body.mass, mass);
    const double arm = jointed_arm * span;
    body.inertia =
        body.inertia + diagonal_matrix({1, 1, 1}) * (std::min(mass, body.mass) * arm * arm);
  }
}

RigidBody Chunks::assemble(std::span<const Index> shards) const {
  const Fracture& fracture = graph_.fracture();
  RigidBody body{.can_break = shards.size() > 1 || is_cut_by_hits_,
                 .pivot = pivot_of(shards.front())};
  Vec3 moment;
  double volume = 0, friction = 0, restitution = 0;
  for (const Index shard : shards) {
    const double share = fracture.shards[shard].mass.volume;
    volume += share;
    friction += share * fracture.substance_of(shard).friction;
    restitution += share * fracture.substance_of(shard).restitution;
    body.mass += graph_.mass_of(shard);
    moment += (pivot_of(shard) - body.pivot) * graph_.mass_of(shard);
    body.hulls.insert(body.hulls.end(), parts_[shard].hulls.begin(), parts_[shard].hulls.end());
    body.wire = std::min(body.wire, parts_[shard].shape.wire);
    if (graph_.is_anchored(shard)) body.state = BodyState::fixed;
  }
  if (body.mass > 0) {
    body.pivot += moment / body.mass;
    body.friction = friction / volume;
    body.restitution = restitution / volume;
  }
  if (body.state == BodyState::fixed) {
    body.mass = 0;
    return body;
  }

  const Mat3 identity = diagonal_matrix({1, 1, 1});
  for (const Index shard : shards) {
    const Mat3 own = fracture.shards[shard].mass.inertia * fracture.substance_of(shard).density;
    body.inertia =
        body.inertia + inertia_about(own, graph_.mass_of(shard), pivot_of(shard) - body.pivot);
    for (const Vec3& point : parts_[shard].shape.outline)
      body.outline.push_back(point - body.pivot);
  }
  steady_joints(body, shards);
  const Box box = bounds_of(body.outline);
  if (const double lacking =
          least_mass * typical_.volume * fracture.substance_of(shards.front()).density - body.mass;
      lacking > 0) {
    const double side = std::max(box.size(), typical_.size / crumbs_across_a_shard);
    body.mass += lacking;
    body.inertia = body.inertia + identity * (lacking * side * side / 12);
  }
  if (shards.size() > 1) {
    const double tolerance = chunk_outline_tolerance * std::min(1.0, typical_.size / box.size());
    body.outline = convex_hull(body.outline, tolerance, chunk_outline_vertices).positions;
  }
  return body;
}

Index Chunks::add(RigidBody body, std::vector<Index> shards, Index parent) {
  const Index index = world_->add_body(std::move(body), parent);
  for (const Index shard : shards) parts_[shard].body = index;
  if (world_->body(index).state == BodyState::fixed) fixed_body_ = index;
  families_.resize(index + 1);
  families_[index] = {std::move(shards), parent};
  return index;
}

std::span<const Index> Chunks::shards_of(Index body) const {
  return body < families_.size() ? families_[body].shards : std::span<const Index>();
}

Index Chunks::shard_hit(const Hit& hit) const {
  const std::span<const Index> shards = shards_of(hit.bodies[0]);
  const bool is_plane = hit.bodies[1] != no_index && world_->collisions().plane_of(hit.bodies[1]);
  if (hit.hulls[0] != no_index && !is_plane) {
    const Index shard = shard_of_hull(hit.hulls[0]);
    if (shard != no_index && body_of(shard) == hit.bodies[0]) return shard;
  }
  const Vec3 at = world_->body(hit.bodies[0]).to_rest(hit.at);
  return std::ranges::min(shards, {}, [&](Index s) { return length_squared(pivot_of(s) - at); });
}

std::vector<Index> Chunks::split(Index body) {
  std::vector<std::vector<Index>> pieces = graph_.chunks_of(shards_of(body));
  return pieces.size() > 1 ? replace(body, std::move(pieces)) : std::vector<Index>();
}

std::vector<Index> Chunks::split_all(std::vector<Index> bodies) {
  std::ranges::sort(bodies);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  std::vector<Index> pieces;
  for (const Index body : bodies) std::ranges::copy(split(body), std::back_inserter(pieces));
  return pieces;
}

std::vector<Index> Chunks::replace(Index index, std::vector<std::vector<Index>> pieces) {
  const RigidBody whole = world_->body(index);
  std::vector<Index> bodies;
  for (std::vector<Index>& shards : in_order_of_hulls(std::move(pieces))) {
    RigidBody piece = assemble(shards);
    piece.pose = pose_of_part(whole.pose, whole.pivot, piece.pivot);
    piece.turned = whole.turned;
    if (piece.state == BodyState::awake) {
      if (whole.state == BodyState::held) piece.state = BodyState::held;
      piece.velocity = whole.velocity_at(piece.pose.position);
      piece.spin = whole.spin;
    }
    bodies.push_back(add(std::move(piece), std::move(shards), index));
  }
  if (fixed_body_ == index) fixed_body_ = no_index;
  world_->remove_body(index);
  families_[index].shards = std::vector<Index>();
  return bodies;
}

double Chunks::release_anchors() {
  const auto time_of = [](const AnchorOptions* anchor) { return anchor->until.value_or(infinity); };
  const auto is_due = [&](const AnchorOptions* a) {
    return time_of(a) <= world_->time() + same_time;
  };
  if (std::erase_if(anchors_, is_due) > 0) {
    Warnings given_before;
    graph_.set_anchored(find_anchored(graph_.fracture(), given_before));
    if (fixed_body_ != no_index) replace(fixed_body_, graph_.chunks_of(shards_of(fixed_body_)));
  }
  return anchors_.empty() ? infinity : time_of(std::ranges::min(anchors_, {}, time_of));
}

void Chunks::follow_cut(std::span<const Index> parents, int frame) {
  const Fracture& fracture = graph_.fracture();
  std::vector<int> child_count(parts_.size());
  for (const Index parent : parents) ++child_count[parent];

  std::vector<Part> parts(parents.size());
  std::vector<char> anchored(parents.size());
  std::vector<Index> fresh, changed;
  for (Family& family : families_) family.shards.clear();
  for (Index shard = 0; shard < parents.size(); ++shard) {
    const Index parent = parents[shard];
    const Index body = parts_[parent].body;
    families_[body].shards.push_back(shard);
    anchored[shard] = static_cast<char>(graph_.is_anchored(parent));
    if (child_count[parent] == 1) {
      parts[shard] = std::move(parts_[parent]);
    } else {
      fresh.push_back(shard);
      if (std::ranges::count(changed, body) == 0) changed.push_back(body);
    }
  }
  std::vector<ZoneTest> anchors;
  anchors.reserve(anchors_.size());
  for (const AnchorOptions* anchor : anchors_) anchors.emplace_back(anchor->zone);
  for (const Index shard : fresh) {
    const auto holds = [&](const ZoneTest& anchor) {
      return anchor.touches(fracture.shards[shard].piece.surface);
    };
    if (anchored[shard] != 0) anchored[shard] = std::ranges::any_of(anchors, holds) ? 1 : 0;
  }

  parts_ = std::move(parts);
  typical_ = typical_shard(fracture.shards);
  graph_.follow_cut(parents, std::move(anchored), frame);
  shape_parts(fresh);
  for (const Index body : changed) replace(body, graph_.chunks_of(shards_of(body)));
}

std::vector<std::vector<Surface>> Chunks::take_hulls() {
  std::vector<std::vector<Surface>> hulls;
  hulls.reserve(parts_.size());
  for (Part& part : parts_) hulls.push_back(std::move(part.shape.hulls));
  return hulls;
}

}  // namespace shatter
