// The size of each fragment is chosen first. The large ones are then grown from coarse cells, whose
// faces make jagged main cracks. The rest are dealt out to the cells along those cracks, and cut
// from them by branches that end on the cracks before.

#include "pattern/natural/natural.h"

#include <algorithm>
#include <numeric>
#include <queue>

#include "base/cancellation.h"
#include "pattern/cells/flat_cells.h"
#include "pattern/natural/coarse_cells.h"
#include "pattern/natural/size_law.h"

namespace shatter {
namespace {

/// A large fragment is grown this much too large, and sheds the excess along its border.
constexpr double overgrowth = 1.15;
constexpr double most_shed_by_cell = 0.45;

/// What becomes of one coarse cell. Volumes are in samples.
struct CellPlan {
  Index group = no_index;     ///< Of the large fragment that keeps the bulk of it.
  double spare = 0;           ///< The volume that is left for small fragments...
  std::vector<double> sizes;  ///< ...and theirs, largest first.
};

class FragmentPlanner {
 public:
  FragmentPlanner(const CoarseCells& cells, std::optional<Vec3> hit, Random random)
      : cells_(cells), hit_(hit), random_(random), plans_(cells.count) {
    for (Index cell = 0; cell < cells.count; ++cell) plans_[cell].spare = cells.volume(cell);
  }

  std::vector<CellPlan> plan(std::vector<double> sizes) && {
    const auto total = static_cast<double>(cells_.samples.items().size());
    for (double& size : sizes) size *= total;
    const double least_grouped = 1.1 * total / cells_.count;
    auto next = sizes.begin();
    for (const Index seed : seeds()) {
      if (next == sizes.end() || *next < least_grouped) break;
      if (plans_[seed].group != no_index) continue;
      // A fragment that finds no room to grow stands for a smaller one.
      const double kept = grow(seed, *next);
      const auto like = std::lower_bound(next, sizes.end() - 1, 1.25 * kept, std::greater());
      std::rotate(next, like, like + 1);
      ++next;
    }
    deal({next, sizes.end()});
    adopt_idle_cells();
    return std::move(plans_);
  }

 private:
  /// The large cells come first, which are those far from a hit.
  std::vector<Index> seeds() {
    std::vector<Index> order(cells_.count);
    std::iota(order.begin(), order.end(), Index{0});
    std::vector<double> keys;
    keys.reserve(order.size());
    for (const Index cell : order) keys.push_back(cells_.volume(cell) * random_.uniform(0.4, 1));
    std::ranges::stable_sort(order, std::greater(), [&](Index cell) { return keys[cell]; });
    return order;
  }

  /// Joins cells across their widest contacts, so that the thin places are left to crack. Returns
  /// the volume that the fragment keeps.
  double grow(Index seed, double size) {
    const Index group = ++groups_;
    std::vector<Index> members;
    std::vector<CoarseCells::Border> around;
    double volume = 0;
    for (Index cell = seed; cell != no_index;) {
      members.push_back(cell);
      plans_[cell].group = group;
      volume += cells_.volume(cell);
      for (const auto& [other, contact] : cells_.borders[cell]) {
        if (contact > 0) around.push_back({other, contact * random_.uniform(0.3, 1)});
      }
      std::erase_if(around, [&](const CoarseCells::Border& border) {
        return plans_[border.cell].group != no_index ||
               volume + cells_.volume(border.cell) / 2 > overgrowth * size;
      });
      const auto widest = std::ranges::max_element(around, {}, &CoarseCells::Border::contact);
      cell = widest == around.end() ? no_index : widest->cell;
    }
    const double shed =
        std::clamp(1 - size / std::max(volume, 1.0), (overgrowth - 1) / 2, most_shed_by_cell);
    for (const Index cell : members) plans_[cell].spare = shed * cells_.volume(cell);
    return volume * (1 - shed);
  }

  /// Per cell: from near 0 at the hit to 1 farthest from it.
  [[nodiscard]] std::vector<double> remoteness() const {
    constexpr double at_hit = 0.2;
    std::vector<double> values(cells_.count, 1);
    if (!hit_) return values;
    for (Index cell = 0; cell < cells_.count; ++cell) {
      values[cell] = distance(cells_.regions[cell].bounds.centre(), *hit_);
      if (cells_.regions[cell].bounds.empty()) values[cell] = 0;
    }
    const auto [nearest, farthest] = std::ranges::minmax(values);
    for (double& value : values) {
      value =
          farthest > nearest ? std::lerp(at_hit, 1, (value - nearest) / (farthest - nearest)) : 1;
      value *= value;
    }
    return values;
  }

  /// Each size goes to the cell that has most to spare. Cells near the hit seem to have less, and
  /// so wait for the small sizes, of which they get many.
  void deal(std::span<const double> sizes) {
    const std::vector<double> weights = remoteness();
    std::priority_queue<std::pair<double, Index>> cells;
    double spare = 0;
    for (Index cell = 0; cell < cells_.count; ++cell) {
      cells.emplace(plans_[cell].spare * weights[cell], cell);
      spare += plans_[cell].spare;
    }
    const double scale = spare / std::accumulate(sizes.begin(), sizes.end(), 1e-9);
    for (const double size : sizes) {
      const auto [left, cell] = cells.top();
      cells.pop();
      plans_[cell].sizes.push_back(size * scale);
      cells.emplace(left - size * scale * weights[cell], cell);
    }
  }

  /// A cell that was dealt nothing would be a fragment too many.
  void adopt_idle_cells() {
    for (int round = 0; round < 3; ++round) {
      for (Index cell = 0; cell < cells_.count; ++cell) {
        if (plans_[cell].group != no_index || !plans_[cell].sizes.empty()) continue;
        double widest = 0;
        for (const auto& [other, contact] : cells_.borders[cell]) {
          if (contact <= widest || plans_[other].group == no_index) continue;
          widest = contact;
          plans_[cell].group = plans_[other].group;
        }
      }
    }
  }

  const CoarseCells& cells_;
  std::optional<Vec3> hit_;
  Random random_;
  std::vector<CellPlan> plans_;
  Index groups_ = rest_group;
};

/// Cuts cells into their fragments.
class CellSplitter {
 public:
  CellSplitter(WallMaker walls, Random random) : walls_(walls), random_(random) {}

  /// `cracks` are the normals of those walls of the cell that are main cracks.
  void split(Region cell, std::span<Vec3> samples, const CellPlan& plan, std::vector<Vec3> cracks) {
    cracks_ = std::move(cracks);
    std::vector<double> sizes = plan.sizes;
    cell.group = plan.group;
    if (plan.group != no_index) {
      const double shed = std::accumulate(sizes.begin(), sizes.end(), 0.0);
      sizes.insert(sizes.begin(), std::max(shed, static_cast<double>(samples.size()) - shed));
    }
    divide(std::move(cell), samples, std::move(sizes));
  }

  std::vector<Region> fragments;

 private:
  /// The first of `sizes` stays with `cell`, and so with its group.
  void divide(Region cell, std::span<Vec3> samples, std::vector<double> sizes) {
    while (sizes.size() > 1 && samples.size() > 1) {
      const double whole = std::accumulate(sizes.begin(), sizes.end(), 0.0);
      std::vector<double> taken = take_some(sizes, whole);
      const double share = std::accumulate(taken.begin(), taken.end(), 0.0) / whole;
      const auto count = std::clamp<std::size_t>(
          std::lround(share * static_cast<double>(samples.size())), 1, samples.size() - 1);
      const Vec3 normal =
          share > 0.3 && cell.group == no_index ? across(samples) : toward_crack(samples);

      const auto height = [&](const Vec3& sample) { return dot(normal, sample); };
      const std::span<Vec3> kept = samples.first(samples.size() - count),
                            cut_off = samples.last(count);
      std::ranges::nth_element(samples, cut_off.begin(), {}, height);
      const double below = height(std::ranges::max(kept, {}, height));
      const Wall wall = walls_.make({normal, (below + height(cut_off.front())) / 2});
      Region wedge{cell.walls};
      wedge.walls.insert(wedge.walls.begin(), from_other_side(wall));
      divide(std::move(wedge), cut_off, std::move(taken));
      cell.walls.push_back(wall);
      samples = kept;
    }
    fragments.push_back(std::move(cell));
  }

  /// Removes those that the next branch cuts off: up to half the volume, and never the first.
  std::vector<double> take_some(std::vector<double>& sizes, double whole) {
    std::vector<double> kept{sizes[0]}, taken{sizes[1]};
    double volume = sizes[1];
    for (std::size_t i = 2; i < sizes.size(); ++i) {
      const bool takes = volume + sizes[i] < whole / 2 && random_.uniform() < 0.5;
      (takes ? taken : kept).push_back(sizes[i]);
      if (takes) volume += sizes[i];
    }
    sizes = std::move(kept);
    return taken;
  }

  const Vec3& any_of(std::span<const Vec3> points) { return points[random_.below(points.size())]; }

  // Both of these follow lines between samples, which in a thin wall run along it. So the cut goes
  // across the wall.

  /// Roughly along the length of the piece.
  Vec3 across(std::span<const Vec3> samples) {
    Vec3 longest;
    for (int i = 0; i < 6; ++i) {
      const Vec3 from = any_of(samples);
      const Vec3 line = any_of(samples) - from;
      if (length_squared(line) > length_squared(longest)) longest = line;
    }
    return normalized(longest);
  }

  /// From the middle of the piece to a corner or an edge on one of the main cracks.
  Vec3 toward_crack(std::span<const Vec3> samples) {
    const Vec3 middle = std::accumulate(samples.begin(), samples.end(), Vec3{}) / count_of(samples);
    const Vec3 crack = cracks_.empty() ? random_.direction() : any_of(cracks_);
    const auto reach = [&](const Vec3& line) { return dot(line, crack) + length(line); };
    Vec3 best;
    for (int i = 0; i < 10; ++i) {
      const Vec3 line = any_of(samples) - middle;
      if (reach(line) > reach(best)) best = line;
    }
    return normalized(best, crack);
  }

  WallMaker walls_;
  Random random_;
  std::vector<Vec3> cracks_;
};

std::vector<Vec3> main_cracks_of(Index cell, const CoarseCells& cells,
                                 const std::vector<CellPlan>& plans) {
  std::vector<Vec3> normals;
  for (std::size_t k = 0; k < cells.borders[cell].size(); ++k) {
    const auto [other, contact] = cells.borders[cell][k];
    if (contact > 0 && plans[other].group != plans[cell].group) {
      normals.push_back(cells.regions[cell].walls[k].plane.normal);
    }
  }
  return normals;
}

}  // namespace

Regions natural_regions(const Layout& layout, const Random& random) {
  const int count = layout.shards.value_or(default_shard_count);
  if (count == 1 && layout.zone == nullptr) return fit_cells({Region{}}, layout.space);
  const double flatness = flatness_of(layout.surface, layout.shell, count);
  CoarseCells cells = coarse_cells(layout, count, flatness, random.fork(0));
  if (cells.count == 0) return {};
  const std::vector<CellPlan> plans =
      FragmentPlanner(cells, layout.at, random.fork(1)).plan(fragment_shares(count, flatness));

  CellSplitter splitter(WallMaker(Regions{cells.regions}), random.fork(2));
  for (Index cell = 0; cell < cells.regions.size(); ++cell) {
    throw_if_cancelled();
    const Region& region = cells.regions[cell];
    if (region.bounds.empty()) continue;
    if (cell >= cells.count) {
      splitter.fragments.push_back(region);
    } else {
      splitter.split(region, cells.samples[cell], plans[cell], main_cracks_of(cell, cells, plans));
    }
  }
  return fit_cells(std::move(splitter.fragments), layout.space);
}

double natural_sliver_share(int fragments) { return fragment_shares(fragments, 1).back() / 5; }

}  // namespace shatter
