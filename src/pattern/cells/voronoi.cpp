#include "pattern/cells/voronoi.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/fail.h"
#include "base/parallel.h"
#include "pattern/cells/convex_cell.h"
#include "pattern/cells/point_tree.h"
#include "pattern/layout.h"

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

  // The cell of the site at this place among the tree's items.
  ConvexCell& cell_at(Index place) {
    const std::vector<Vec3>& sites = diagram_.tree.points();
    const Index own = diagram_.tree.bvh().items()[place];
    site_ = sites[own];
    cell_.reset();
    for (const Plane& side : diagram_.sides) cell_.cut(side, no_index);
    // Search one shell after another. These are the squares of their radii.
    double inner = 0;
    double outer = first_shell(place);
    measure_nearby();
    while (true) {
      const double reach = find_loose_corners(inner);
      if (loose_.empty()) return cell_;
      outer = std::min(outer, reach);
      if (inner < nearby_reach_) {
        outer = std::min(outer, nearby_reach_);
        gather_nearby(own, inner, outer);
      } else {
        gather(own, inner, outer);
      }
      for (const auto& [distance_squared, other] : found_)
        cell_.cut(bisector(site_, sites[other]), other);
      inner = outer;
      outer *= 9;
    }
  }

 private:
  // A corner that a site not yet seen could cut off, by being nearer to it than the cell's own.
  struct LooseCorner {
    Vec3 at;
    double distance_squared;
  };

  // A guess, from the spacing of the sites nearby, that takes in most of the cell's neighbours. The
  // sites of one small node share it, and one search of the tree for the sites a little past it.
  [[nodiscard]] double first_shell(Index place) {
    const Bvh& bvh = diagram_.tree.bvh();
    const std::vector<Bvh::Node>& nodes = bvh.nodes();
    Index node = 0;
    while (!nodes[node].is_leaf() && nodes[node].end - nodes[node].begin > 28) {
      node = place < nodes[node + 1].end ? node + 1 : nodes[node].second_child;
    }
    const Box& box = nodes[node].box;
    const double radius = 0.45 * length(box.extent()) + same_site_distance * diagram_.box.size();
    if (std::exchange(node_, node) != node) {
      nearby_.clear();
      nearby_reach_ = 2 * radius * radius;
      bvh.near(box.padded(1.5 * radius), [&](Index other) {
        const Vec3& site = diagram_.tree.points()[other];
        if (diagram_.repeated[other] == 0 &&
            distance_squared_to(box, site) <= 1.001 * nearby_reach_)
          nearby_.emplace_back(site, other);
      });
    }
    return 0.7 * radius * radius;
  }

  // Lists the sites within `nearby_reach_` of the cell's own.
  void measure_nearby() {
    if (in_reach_.size() <= nearby_.size()) in_reach_.resize(nearby_.size() + 1);
    const Vec3 own = site_;
    const double reach = nearby_reach_;
    std::pair<double, Index>* next = in_reach_.data();
    for (const auto& [site, other] : nearby_) {
      const double distance_squared = length_squared(site - own);
      *next = {distance_squared, other};
      next += static_cast<std::size_t>(distance_squared < reach);
    }
    count_in_reach_ = next - in_reach_.data();
  }

  // As gather(), for the next shell within `nearby_reach_`.
  void gather_nearby(Index own, double inner, double outer) {
    found_.resize(count_in_reach_ + 1);
    std::size_t inside = 0, outside = 0;
    for (const auto& candidate : std::span(in_reach_).first(count_in_reach_)) {
      found_[inside] = in_reach_[outside] = candidate;
      inside += static_cast<std::size_t>(candidate.first < outer);
      outside += static_cast<std::size_t>(candidate.first >= outer);
    }
    count_in_reach_ = outside;
    std::size_t count = 0;
    for (const auto& candidate : std::span(found_).first(inside)) {
      const Vec3 site = diagram_.tree.points()[candidate.second];
      bool cuts = inner == 0;
      for (std::size_t i = 0; inner > 0 && i < loose_.size(); ++i) {
        cuts |= length_squared(site - loose_[i].at) < loose_[i].distance_squared;
      }
      found_[count] = candidate;
      count += static_cast<std::size_t>(cuts && candidate.second != own);
    }
    found_.resize(count);
    std::ranges::sort(found_);
  }

  // Returns the squared distance past which no site can cut the cell: twice its farthest corner's.
  double find_loose_corners(double searched) {
    loose_.clear();
    double reach = 0;
    for (const Vec3& corner : cell_.corners()) {
      const double distance_squared = length_squared(corner - site_);
      if (4 * distance_squared > searched) loose_.push_back({corner, distance_squared});
      reach = std::max(reach, 4 * distance_squared);
    }
    return reach;
  }

  // Finds the sites in a shell that may cut the cell, nearest first.
  void gather(Index own, double inner, double outer) {
    const auto may_cut = [&](const Box& sites) {
      return std::ranges::any_of(loose_, [&](const LooseCorner& corner) {
        return distance_squared_to(sites, corner.at) < corner.distance_squared;
      });
    };
    found_.clear();
    diagram_.tree.bvh().walk(
        [&](const Box& sites) {
          return distance_squared_to(sites, site_) < outer && may_cut(sites);
        },
        [&](Index other) {
          const Vec3& site = diagram_.tree.points()[other];
          const double distance_squared = length_squared(site - site_);
          if (distance_squared >= inner && distance_squared < outer && other != own &&
              diagram_.repeated[other] == 0 && may_cut({site, site})) {
            found_.emplace_back(distance_squared, other);
          }
        });
    std::ranges::sort(found_);
  }

  const Diagram& diagram_;
  ConvexCell cell_;
  Vec3 site_;
  Index node_ = no_index;    // Of the tree, for which `nearby_` was found.
  double nearby_reach_ = 0;  // Squared. All sites this close to one of the node's are in `nearby_`.
  std::vector<std::pair<Vec3, Index>> nearby_;
  std::vector<LooseCorner> loose_;
  std::vector<std::pair<double, Index>> in_reach_, found_;
  std::size_t count_in_reach_ = 0;  // Of `in_reach_`: those that no shell has taken yet.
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
// lists the other: a face too small to matter may be seen from one side alone. `order` lists
// every cell, with neighbours near each other, so that they share cache lines.
void add_walls(std::vector<Region>& cells, const std::vector<std::vector<Index>>& neighbours,
               std::span<const Vec3> sites, std::span<const Index> order, const Warp& warp) {
  const auto place_of = [&](Index cell, Index in) {
    return static_cast<std::size_t>(std::ranges::find(neighbours[in], cell) -
                                    neighbours[in].begin());
  };
  std::vector<Facet> first(cells.size() + 1);
  parallel_blocks(cells.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (const Index i : order.subspan(begin, end - begin)) {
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
      for (const Index i : order.subspan(begin, end - begin)) {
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
  if (repeat_count != nullptr) *repeat_count = std::ranges::count(diagram.repeated, 1);

  std::vector<Region> cells(sites.size());
  std::vector<std::vector<Index>> neighbours(sites.size());
  std::vector<double> volumes(sites.size());
  parallel_blocks(sites.size(), 128, [&](std::size_t begin, std::size_t end) {
    NeighbourSearch search(diagram);
    for (std::size_t k = begin; k < end; ++k) {
      const Index i = diagram.tree.bvh().items()[k];  // In this order, they share cache lines.
      if (diagram.repeated[i] != 0) continue;
      ConvexCell& cell = search.cell_at(static_cast<Index>(k));
      neighbours[i] = cell.labels();  // Nearest first.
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
  add_walls(cells, neighbours, sites, diagram.tree.bvh().items(), warp);
  return cells;
}

std::vector<std::vector<Vec3>> voronoi_corners(std::span<const Vec3> sites,
                                               std::span<const Index> chosen, const Box& space,
                                               const Stretch& stretch) {
  const Warp warp{space.centre(), stretch};
  const Diagram diagram = prepare_diagram(sites, space, warp);
  std::vector<Index> slot_of(sites.size(), no_index);
  for (Index slot = 0; slot < chosen.size(); ++slot) slot_of[chosen[slot]] = slot;
  std::vector<std::vector<Vec3>> corners(chosen.size());
  parallel_blocks(sites.size(), 128, [&](std::size_t begin, std::size_t end) {
    std::optional<NeighbourSearch> search;
    for (std::size_t k = begin; k < end; ++k) {
      const Index i = diagram.tree.bvh().items()[k];
      if (slot_of[i] == no_index || diagram.repeated[i] != 0) continue;
      if (!search) search.emplace(diagram);
      for (const Vec3& corner : search->cell_at(static_cast<Index>(k)).corners()) {
        corners[slot_of[i]].push_back(warp.undo(corner));
      }
    }
  });
  return corners;
}

Regions voronoi_regions(std::span<const Vec3> sites, const Box& bounds) {
  Regions regions{voronoi_cells(sites, space_around(bounds))};
  std::erase_if(regions.items, [](const Region& cell) { return cell.bounds.empty(); });
  return regions;
}

}  // namespace shatter
