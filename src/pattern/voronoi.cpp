#include "pattern/voronoi.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"
#include "pattern/convex_cell.h"
#include "pattern/layout.h"
#include "pattern/point_tree.h"

namespace shatter {
namespace {

// The space in which a stretched diagram is an ordinary one.
struct Warp {
  Vec3 origin;
  Stretch stretch;

  [[nodiscard]] bool stretches() const { return stretch.factor != 1; }
  [[nodiscard]] Vec3 apply(const Vec3& point) const { return stretch.undo(point - origin); }
  [[nodiscard]] Vec3 undo(const Vec3& point) const { return origin + stretch.apply(point); }
  [[nodiscard]] Plane apply(const Plane& plane) const {
    const Vec3 normal = stretch.apply(plane.normal);
    return {normalized(normal), -plane.height_of(origin) / length(normal)};
  }
  [[nodiscard]] Plane bisect(const Vec3& own, const Vec3& other) const {
    if (!stretches()) return bisector(own, other);
    return plane_through((own + other) * 0.5, normalized(stretch.undo(stretch.undo(other - own))));
  }
};

// What the searches for all cells share. Everything is warped.
struct Diagram {
  PointTree tree;
  std::vector<char> repeated;
  Box box;
  std::vector<Plane> sides;  // Those of the space, where they differ from the box's.
};

// Cuts one cell after another by the sites around it, nearest first.
//
// voro++'s own container is a uniform grid that must hold every site, so it slows to a crawl on a
// tight cluster or when one site is far away. A tree does not.
class NeighbourSearch {
 public:
  explicit NeighbourSearch(const Diagram& diagram) : diagram_(diagram), cell_(diagram.box) {}

  ConvexCell& cell_of(Index site) {
    site_ = diagram_.tree.points()[site];
    cell_.reset();
    for (const Plane& side : diagram_.sides) cell_.cut(side, no_index);
    measure_corners();
    queue_.assign(1, {0, 0, true});
    // No site farther than twice the farthest corner can cut the cell.
    while (!queue_.empty() && !cell_.empty() && queue_.front().distance_squared < 4 * farthest_) {
      std::ranges::pop_heap(queue_, Farther{});
      const Entry entry = queue_.back();
      queue_.pop_back();
      if (entry.is_node) {
        open(entry, site);
      } else if (cell_.cut(bisector(site_, diagram_.tree.points()[entry.index]), entry.index)) {
        measure_corners();
      }
    }
    return cell_;
  }

 private:
  struct Entry {
    double distance_squared;
    Index index;
    bool is_node;
  };
  struct Farther {
    bool operator()(const Entry& a, const Entry& b) const {
      return a.distance_squared > b.distance_squared;
    }
  };

  void measure_corners() {
    reaches_.resize(cell_.corners().size());
    farthest_ = 0;
    for (std::size_t i = 0; i < reaches_.size(); ++i) {
      reaches_[i] = length_squared(cell_.corners()[i] - site_);
      farthest_ = std::max(farthest_, reaches_[i]);
    }
  }

  // A site cuts the cell only if it is nearer to some corner than the cell's own site is.
  [[nodiscard]] bool may_cut(const Box& sites, double distance_squared) const {
    for (std::size_t i = 0; i < reaches_.size(); ++i) {
      if (4 * reaches_[i] > distance_squared &&
          distance_squared_to(sites, cell_.corners()[i]) < reaches_[i]) {
        return true;
      }
    }
    return false;
  }

  void push(const Entry& entry) {
    if (entry.distance_squared >= 4 * farthest_) return;
    queue_.push_back(entry);
    std::ranges::push_heap(queue_, Farther{});
  }

  void open(const Entry& entry, Index own) {
    const Bvh& bvh = diagram_.tree.bvh();
    const Bvh::Node& node = bvh.nodes()[entry.index];
    if (!may_cut(node.box, entry.distance_squared)) return;
    if (node.end - node.begin > sites_at_once && !node.is_leaf()) {
      for (const Index child : {entry.index + 1, node.second_child}) {
        push({distance_squared_to(bvh.nodes()[child].box, site_), child, true});
      }
      return;
    }
    for (Index i = node.begin; i < node.end; ++i) {
      const Index other = bvh.items()[i];
      if (other == own || diagram_.repeated[other] != 0) continue;
      push({length_squared(diagram_.tree.points()[other] - site_), other, false});
    }
  }

  static constexpr Index sites_at_once = 8;

  const Diagram& diagram_;
  ConvexCell cell_;
  Vec3 site_;
  std::vector<double> reaches_;  // Per corner, the squared distance from the site.
  double farthest_ = 0;          // The greatest of those.
  std::vector<Entry> queue_;
};

Diagram prepare_diagram(std::span<const Vec3> sites, const Box& space, const Warp& warp) {
  std::vector<Vec3> warped(sites.size());
  std::ranges::transform(sites, warped.begin(), [&](const Vec3& site) { return warp.apply(site); });
  Diagram diagram{PointTree(std::move(warped))};
  for (const Vec3& corner : box_surface(space).positions) diagram.box.add(warp.apply(corner));
  for (std::size_t axis = 0; axis < 3 && warp.stretches(); ++axis) {
    diagram.sides.push_back(warp.apply(Plane{unit_axis(axis), space.max[axis]}));
    diagram.sides.push_back(warp.apply(Plane{-unit_axis(axis), -space.min[axis]}));
  }
  diagram.repeated = diagram.tree.find_repeats(same_site_distance * diagram.box.size());
  return diagram;
}

// Gives each pair of neighbours a facet. It belongs to the lower cell, or to the only one that
// lists the other: a face too small to matter may be seen from one side alone.
void add_walls(std::vector<Region>& cells, const std::vector<std::vector<Index>>& neighbours,
               std::span<const Vec3> sites, const Warp& warp) {
  const auto place_of = [&](Index cell, Index in) {
    return static_cast<std::size_t>(std::ranges::find(neighbours[in], cell) -
                                    neighbours[in].begin());
  };
  std::vector<Facet> first(cells.size() + 1);
  parallel_blocks(cells.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (auto i = static_cast<Index>(begin); i < end; ++i) {
      cells[i].walls.reserve(neighbours[i].size());
      for (const Index j : neighbours[i]) {
        const bool owns = i < j || place_of(i, j) == neighbours[j].size();
        cells[i].walls.push_back({warp.bisect(sites[i], sites[j]), owns ? first[i + 1] : 1});
        if (owns) first[i + 1] += 2;
      }
    }
  });
  std::partial_sum(first.begin(), first.end(), first.begin());
  // Owned walls have even facets. The odd ones copy theirs once those are final.
  for (const Facet parity : {0, 1}) {
    parallel_blocks(cells.size(), 1024, [&](std::size_t begin, std::size_t end) {
      for (auto i = static_cast<Index>(begin); i < end; ++i) {
        for (std::size_t k = 0; k < neighbours[i].size(); ++k) {
          Facet& facet = cells[i].walls[k].facet;
          if (facet % 2 != parity) continue;
          const Index j = neighbours[i][k];
          facet = parity == 0 ? facet + first[i] : other_side(cells[j].walls[place_of(i, j)].facet);
        }
      }
    });
  }
}

}  // namespace

std::vector<Region> voronoi_cells(std::span<const Vec3> sites, const Box& space,
                                  const Stretch& stretch, std::size_t* repeat_count) {
  if (sites.empty()) return {};
  const Warp warp{space.centre(), stretch};
  const Diagram diagram = prepare_diagram(sites, space, warp);
  const std::vector<Vec3>& points = diagram.tree.points();
  if (repeat_count != nullptr) *repeat_count = std::ranges::count(diagram.repeated, 1);

  std::vector<Region> cells(sites.size());
  std::vector<std::vector<Index>> neighbours(sites.size());
  std::vector<double> volumes(sites.size());
  parallel_blocks(sites.size(), 128, [&](std::size_t begin, std::size_t end) {
    NeighbourSearch search(diagram);
    for (std::size_t k = begin; k < end; ++k) {
      const Index i = diagram.tree.bvh().items()[k];  // In this order, they share cache lines.
      if (diagram.repeated[i] != 0) continue;
      ConvexCell& cell = search.cell_of(i);
      neighbours[i] = cell.labels();
      std::ranges::sort(neighbours[i], {}, [&](Index j) {
        return std::pair(length_squared(points[j] - points[i]), j);
      });
      for (const Vec3& corner : cell.corners()) cells[i].bounds.add(warp.undo(corner));
      cells[i].bounds = cells[i].bounds.padded(cell.uncertainty() * std::max(1.0, stretch.factor));
      volumes[i] = cell.volume() * stretch.factor;
    }
  });

  const Vec3 extent = space.extent();
  const double filled =
      std::accumulate(volumes.begin(), volumes.end(), 0.0) / (extent.x * extent.y * extent.z);
  if (!(std::abs(filled - 1) < 1e-4)) {
    fail(ErrorKind::request,
         "the sites' cells fill {:.4f}% of the model's box, not all of it; move the farthest sites "
         "closer to the model",
         100 * filled);
  }
  add_walls(cells, neighbours, sites, warp);
  return cells;
}

Regions voronoi_regions(std::span<const Vec3> sites, const Box& bounds) {
  Regions regions{voronoi_cells(sites, space_around(bounds))};
  std::erase_if(regions.items, [](const Region& cell) { return cell.bounds.empty(); });
  return regions;
}

}  // namespace shatter
