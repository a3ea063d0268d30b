// Clipping the whole solid once per region would cost their product. Instead the regions are halved
// again and again, and each half gets only what lies in a box around it.

#include "cut/partition.h"

#include <algorithm>

#include "base/parallel.h"
#include "cut/boolean/intersect.h"
#include "cut/plane/stock.h"
#include "geometry/prefetch.h"

namespace shatter {
namespace {

/// Below this many faces or regions, another box costs more than it saves.
constexpr std::size_t few_faces = 40;
constexpr std::size_t few_regions = 4;

/// Even a few faces are worth a box for more regions than this: inside a solid it has only six.
constexpr std::size_t many_regions = 64;

/// The sides of the boxes. They lie outside the regions, so none of them survives.
constexpr Facet scaffold = 0x7fffffff;

struct Partitioner {
  const std::vector<Region>& regions;
  Facet first_facet;
  CutSettings settings;
  double margin;
  std::vector<Piece>& pieces;

  /// The sides of `wanted` that are worth cutting something in `has` by.
  [[nodiscard]] std::vector<Wall> scaffold_of(const Box& has, const Box& wanted) const {
    struct Trim {
      double depth;
      Plane plane;
    };
    std::array<Trim, 6> trims;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Vec3 normal;
      normal[axis] = 1;
      const double extent = has.extent()[axis] + margin;
      trims[2 * axis] = {(has.max[axis] - wanted.max[axis]) / extent, {normal, wanted.max[axis]}};
      trims[2 * axis + 1] = {(wanted.min[axis] - has.min[axis]) / extent,
                             {-normal, -wanted.min[axis]}};
    }
    std::ranges::sort(trims, std::greater(), &Trim::depth);
    std::vector<Wall> walls;
    for (const Trim& trim : trims) {
      if (trim.depth > 0.1) walls.push_back({trim.plane, scaffold});
    }
    return walls;
  }

  [[nodiscard]] Piece cut_one(const Stock& stock, const Box& box, const Region& region) const {
    if (region.cutter.origins.empty()) {
      thread_local std::vector<Wall> walls;
      walls = region.walls;
      for (Wall& wall : walls) wall.facet += first_facet;
      return cut_out(stock, walls, settings);
    }
    const Piece near = cut_out(stock, scaffold_of(box, region.bounds.padded(margin)), settings);
    if (near.origins.empty()) return {};
    Piece cutter = region.cutter;
    for (Origin& origin : cutter.origins) origin = Origin::from_facet(first_facet + origin.facet());
    return (settings.caps ? intersect : intersect_uncapped)(near, cutter,
                                                            settings.coplanar_tolerance / 20);
  }

  /// Shares `stock`, which lies in `box`, among the regions in `order`.
  void share(const Stock& stock, const Box& box, std::span<Index> order) const {
    if (stock.face_count() == 0) return;
    if (order.size() <= (stock.face_count() <= few_faces ? many_regions : few_regions)) {
      return parallel_for(order.size(), [&](std::size_t i) {
        pieces[order[i]] = cut_one(stock, box, regions[order[i]]);
      });
    }
    Box centres;
    for (const Index i : order) centres.add(regions[i].bounds.centre());
    const std::size_t axis = max_axis(centres.extent());
    const std::size_t half = order.size() / 2;
    std::ranges::nth_element(order, order.begin() + half, {}, [&](Index i) {
      return std::pair(regions[i].bounds.centre()[axis], i);
    });
    parallel_invoke([&] { trim_and_share(stock, box, order.first(half)); },
                    [&] { trim_and_share(stock, box, order.subspan(half)); });
  }

  void trim_and_share(const Stock& stock, const Box& box, std::span<Index> order) const {
    Box wanted;
    for (const Index i : order) wanted.add(regions[i].bounds);
    const Stock rest = trimmed(stock, scaffold_of(box, wanted.padded(margin)), settings);
    share(rest, bounds_of(rest.untouched.surface.positions), order);
  }
};

double source_area(const Piece& piece) {
  double area = 0;
  for (std::size_t t = 0; t < piece.origins.size(); ++t) {
    if (!piece.origins[t].is_cut()) area += length(piece.surface.area_vector(t));
  }
  return area;
}

/// The share of the original surface that `pieces` lose or hold twice.
double area_error(double wanted, const std::vector<Piece>& pieces) {
  std::vector<double> areas(pieces.size());
  parallel_blocks(pieces.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (i + 2 < pieces.size()) prefetch(pieces[i + 2].origins);
      areas[i] = source_area(pieces[i]);
    }
  });
  double found = 0;
  for (const double area : areas) found += area;
  return wanted > 0 ? std::abs(found / wanted - 1) : 0;
}

}  // namespace

std::vector<Piece> partition(const Piece& piece, const std::vector<Region>& regions,
                             Facet first_facet, bool caps) {
  if (piece.origins.empty()) return std::vector<Piece>(regions.size());
  const Box box = bounds_of(piece.surface.positions);
  CutSettings settings = cut_settings_for(box);
  settings.caps = caps;
  const double margin = 16 * settings.coplanar_tolerance;

  std::vector<Index> order;
  bool flat = true;
  for (Index i = 0; i < regions.size(); ++i) {
    if (!regions[i].bounds.empty() && regions[i].bounds.padded(margin).overlaps(box))
      order.push_back(i);
    flat = flat && regions[i].cutter.origins.empty();
  }

  Stock whole;
  double area = 0;
  parallel_invoke([&] { whole.untouched = piece; }, [&] { area = source_area(piece); });
  const auto attempt = [&](double coplanar_tolerance) {
    std::vector<Piece> pieces(regions.size());
    CutSettings chosen = settings;
    chosen.coplanar_tolerance = std::max(coplanar_tolerance, settings.tolerance);
    Partitioner{regions, first_facet, chosen, margin, pieces}.share(whole, box, order);
    return pieces;
  };

  // A face that is off a wall by just about the tolerance can be on it for one neighbour and not
  // for the other. That shows in the area, and a tolerance far from the first does not repeat it.
  std::vector<Piece> pieces = attempt(settings.coplanar_tolerance);
  const double error = flat ? area_error(area, pieces) : 0;
  if (error < 1e-6) return pieces;
  std::vector<Piece> second = attempt(settings.coplanar_tolerance / 1000);
  return area_error(area, second) < error / 2 ? std::move(second) : std::move(pieces);
}

}  // namespace shatter
