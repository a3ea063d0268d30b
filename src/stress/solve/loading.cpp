#include "stress/solve/loading.h"

#include "base/fail.h"

namespace shatter {
namespace {

/// In element sizes: how far the elements may lie from the surface that they stand for.
constexpr double surface_slack = 2;

/// Turns regions and points, which are given on the real solid, into weights on the nodes.
class NodePicker {
 public:
  using Weights = std::vector<double>;

  NodePicker(const Body& body, const SurfaceIndex& solid, bool strict)
      : solid_(solid),
        size_(body.element_size),
        strict_(strict),
        box_(bounds_of(solid.surface().positions)),
        skin_{body.tetrahedra.nodes, boundary_faces(body.tetrahedra, body.graph)},
        skin_index_(skin_),
        on_skin_(skin_.positions.size()) {
    for (const Triangle& face : skin_.triangles) {
      for (const Index node : face) on_skin_[node] = 1;
    }
  }

  /// At least three nodes that are not on a line, or none. `name` is the region's recipe key.
  [[nodiscard]] std::vector<Index> nodes_in(Zone zone, const std::string& name) const {
    if (zone.box) zone.box = zone.box->padded(1e-4 * size_);
    const ZoneTest test(zone);
    const Box reach = bounds_of(zone).padded(surface_slack * size_);
    std::vector<Index> nodes;
    for (Index node = 0; node < count_of(on_skin_); ++node) {
      const Vec3& at = skin_.positions[node];
      if (!reach.contains(at)) continue;
      if (test.contains(at) || (on_skin_[node] && test.contains(on_solid(at)))) {
        nodes.push_back(node);
      }
    }
    if (widest_tripod(skin_.positions, nodes)) return nodes;

    // A region finer than the elements gets the face nearest to it.
    if (nodes.empty() && !test.touches(solid_.surface())) {
      if (!strict_) return {};
      fail(ErrorKind::request,
           "the region of {} selects nothing: it runs from {} to {}, and the model from {} to {}. "
           "Move or enlarge it so that it takes in part of the model",
           name, text(bounds_of(zone).min), text(bounds_of(zone).max), text(box_.min),
           text(box_.max));
    }
    const Vec3 middle = intersection(bounds_of(zone), box_).centre();
    const auto face = face_near(nodes.empty() ? on_solid(middle) : skin_.positions[nodes[0]], name);
    if (!face) return {};
    nodes.insert(nodes.end(), skin_.triangles[face->triangle].begin(),
                 skin_.triangles[face->triangle].end());
    return nodes;
  }

  /// An even pressure on the surface within the zone, or even shares if it holds no whole face.
  [[nodiscard]] Weights weights_in(const Zone& zone, const std::string& name) const {
    const std::vector<Index> nodes = nodes_in(zone, name);
    if (nodes.empty()) return {};
    Weights picked(on_skin_.size()), areas(on_skin_.size());
    for (const Index node : nodes) picked[node] = 1;
    bool has_face = false;
    for (std::size_t face = 0; face < skin_.triangles.size(); ++face) {
      const auto& [a, b, c] = skin_.triangles[face];
      if (picked[a] * picked[b] * picked[c] == 0) continue;
      has_face = true;
      for (const Index node : {a, b, c}) areas[node] += length(skin_.area_vector(face));
    }
    return has_face ? areas : picked;
  }

  /// A patch of the surface about three elements wide.
  [[nodiscard]] Weights weights_around(const Vec3& at) const {
    const auto face = skin_index_.nearest(at);
    if (!face) return {};
    Weights weights(on_skin_.size());
    for (Index node = 0; node < count_of(weights); ++node) {
      const double gap = distance(skin_.positions[node], face->position);
      if (on_skin_[node]) weights[node] = std::max(0.0, 1 - gap / (2 * size_));
    }
    for (const Index node : skin_.triangles[face->triangle]) {
      weights[node] = std::max(weights[node], 0.1);
    }
    return weights;
  }

  [[nodiscard]] std::string text(const Vec3& point) const { return point_text(point, box_.size()); }

 private:
  [[nodiscard]] Vec3 on_solid(const Vec3& point) const {
    const auto nearest = solid_.nearest(point);
    return nearest ? nearest->position : point;
  }

  [[nodiscard]] std::optional<SurfacePoint> face_near(const Vec3& point,
                                                      const std::string& name) const {
    if (!strict_) return skin_index_.nearest(point);
    const auto face = skin_index_.nearest(point, surface_slack * size_);
    if (!face) {
      fail(ErrorKind::request,
           "{} acts near {}, on a part too thin for elements of {:.3g} m; lower element_size", name,
           text(point), size_);
    }
    return face;
  }

  const SurfaceIndex& solid_;
  double size_;
  bool strict_;
  Box box_;
  Surface skin_;
  SurfaceIndex skin_index_;
  Marks on_skin_;
};

void apply_load(Body& body, const NodePicker::Weights& weights, const Vec3& force,
                const Vec3& torque) {
  if (weights.empty()) return;
  const NodeVectors forces = spread_load(body.tetrahedra.nodes, weights, force, torque);
  for (std::size_t node = 0; node < forces.size(); ++node) body.forces[node] += forces[node];
}

void require_support(const Body& body, const NodePicker& picker) {
  for (const std::vector<Index>& elements : connected_parts(body.graph)) {
    const Body part = part_of(body, elements);
    if (is_held(part)) continue;
    const Box box = bounds_of(part.tetrahedra.nodes);
    fail(
        ErrorKind::request,
        "the loose part from {} to {} has no support; add a region to fixed that holds it, or join "
        "it to the rest of the model",
        picker.text(box.min), picker.text(box.max));
  }
}

void require_free_load(const Body& body) {
  for (std::size_t node = 0; node < body.forces.size(); ++node) {
    if (!body.fixed[node] && (body.forces[node] != Vec3{} || body.gravity != Vec3{})) return;
  }
  fail(ErrorKind::request,
       "every load falls inside a fixed region, so nothing is stressed; move the loads or shrink "
       "the regions of fixed");
}

}  // namespace

void require_load(const StressSubject& subject, const StressOptions& options) {
  const auto acts = [](const StressLoad& load) {
    return load.force != Vec3{} || load.torque != Vec3{};
  };
  if (subject.impact || std::any_of(options.loads.begin(), options.loads.end(), acts)) return;
  if (!options.self_weight) {
    fail(ErrorKind::request,
         "there is no load, so nothing is stressed; add one such as loads = [{{ box = [min, max], "
         "force = [0, -1000, 0] }}], or set self_weight = true");
  }
  if (options.fixed.empty()) {
    fail(
        ErrorKind::request,
        "the only load is self_weight and nothing is fixed, so the model falls without stress; add "
        "a support such as fixed = [{{ box = [min, max] }}]");
  }
  if (subject.gravity == Vec3{}) {
    fail(ErrorKind::request,
         "the only load is self_weight and simulation.gravity is zero; set gravity, or add loads");
  }
}

Body loaded_body(const Meshing& meshing, const SurfaceIndex& solid, const StressSubject& subject,
                 const StressOptions& options) {
  const std::size_t node_count = meshing.tetrahedra.nodes.size();
  Body body{meshing.tetrahedra,      ElementGraph(meshing.tetrahedra),
            meshing.element_size,    Marks(node_count),
            NodeVectors(node_count), options.self_weight ? subject.gravity : Vec3{}};
  const NodePicker picker(body, solid, !subject.is_shard);
  for (std::size_t i = 0; i < options.fixed.size(); ++i) {
    for (const Index node : picker.nodes_in(options.fixed[i], fmt::format("fixed.{}", i))) {
      body.fixed[node] = 1;
    }
  }
  for (std::size_t i = 0; i < options.loads.size(); ++i) {
    const StressLoad& load = options.loads[i];
    apply_load(body, picker.weights_in(load.zone, fmt::format("loads.{}", i)), load.force,
               load.torque);
  }
  if (subject.impact) {
    apply_load(body, picker.weights_around(subject.impact->at), subject.impact->force, {});
  }
  if (!subject.is_shard) {
    if (!options.fixed.empty()) require_support(body, picker);
    require_free_load(body);
  }
  return body;
}

}  // namespace shatter
