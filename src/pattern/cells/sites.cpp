#include "pattern/cells/sites.h"

#include <algorithm>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "pattern/cells/point_tree.h"
#include "pattern/cells/solid_sampler.h"

namespace shatter {
namespace {

using Sites = std::vector<Vec3>;

// Where sites may go, and the means to draw them.
struct SiteSource {
  const Layout& layout;
  SolidSampler sampler;
  Window window;
};

void add_sites(Sites& sites, const Sites& more) {
  sites.insert(sites.end(), more.begin(), more.end());
}

Window narrowed(Window window, const Zone& zone) {
  return {intersection(window.box, bounds_of(zone)),
          [before = std::move(window.accept), test = ZoneTest(zone)](const Vec3& point) {
            return (!before || before(point)) && test.contains(point);
          }};
}

// Sites whose spacing grows with their distance from `centre`. A ball of radius `core` and the
// shells around it, each up to twice as large as the last, get equal numbers.
Sites graded_sites(SiteSource& source, std::size_t count, const Vec3& centre, double core,
                   double reach, const Random& random) {
  const auto doublings =
      static_cast<std::size_t>(std::ceil(std::log2(std::max(1.0, reach / core))));
  const std::size_t shells = std::min(doublings, count / 2);
  Sites sites;
  double inner = 0;
  for (std::size_t shell = 0; shell <= shells; ++shell) {
    const double outer = shell == shells
                             ? reach
                             : core * std::pow(reach / core, static_cast<double>(shell) /
                                                                 static_cast<double>(shells));
    const Window window{intersection(source.window.box, Box{centre, centre}.padded(outer)),
                        [&](const Vec3& point) {
                          const double away = distance(point, centre);
                          return away >= inner && away < outer && source.window.contains(point);
                        }};
    const std::size_t share = (count - sites.size()) / (shells + 1 - shell);
    add_sites(sites, source.sampler.in_volume(share, window, random.fork(shell)));
    inner = outer;
  }
  return sites;
}

Sites impact_sites(SiteSource& source, std::size_t count, double falloff, const Random& random) {
  const Layout& layout = source.layout;
  const SurfaceIndex index(layout.surface);
  const Box window = intersection(source.window.box, layout.bounds);
  const Vec3 front{window.centre().x, window.centre().y, window.max.z};
  const Vec3 wanted = layout.at.value_or(layout.zone == nullptr ? front : window.centre());
  const auto on_surface = index.nearest(wanted);
  const bool outside = on_surface && (layout.shell || !index.contains(wanted));
  const Vec3 centre = outside && !layout.at ? on_surface->position : wanted;
  const double gap = outside && layout.at ? on_surface->distance : 0;

  double reach = 0;
  for (const Vec3& position : layout.surface.positions) {
    reach = std::max(reach, distance(position, centre));
  }
  const Vec3 corner = max_each(abs_each(window.min - centre), abs_each(window.max - centre));
  reach = std::min({reach, length(corner), layout.radius.value_or(infinity)});
  if (layout.zone != nullptr && layout.zone->sphere) {
    const Sphere& sphere = *layout.zone->sphere;
    reach = std::min(reach, distance(sphere.at, centre) + sphere.radius);
  }
  if (reach <= gap) return {};
  return graded_sites(source, count, centre, gap + (reach - gap) / falloff, reach, random);
}

Sites cluster_sites(SiteSource& source, std::size_t count, int clusters, const Random& random) {
  const Sites centres = source.sampler.in_volume(clusters, source.window, random.fork(0));
  const double reach =
      source.layout.radius.value_or(0.35 * source.window.box.size() / std::cbrt(clusters));
  // A quarter of the sites are left for the large cells between the clusters.
  const std::size_t clustered = count - count / 4;
  Sites sites;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const std::size_t share = (clustered - sites.size()) / (centres.size() - i);
    add_sites(sites, graded_sites(source, share, centres[i], reach / 2, reach, random.fork(i + 1)));
  }
  return sites;
}

Sites vertex_sites(const SiteSource& source, std::size_t count, Random random) {
  Sites sites = source.layout.surface.positions;
  std::erase_if(sites, [&](const Vec3& site) { return !source.window.contains(site); });
  count = std::min(count, sites.size());
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(sites[i], sites[i + random.below(sites.size() - i)]);
  }
  sites.resize(count);
  return sites;
}

// One site for each cube of a grid that the solid fills enough of, `steps` cubes along each axis.
Sites sites_on_grid(const SiteSource& source, const Box& box, const Vec3& steps, double jitter,
                    Random random) {
  const Vec3 cube{box.extent().x / steps.x, box.extent().y / steps.y, box.extent().z / steps.z};
  Sites sites;
  for (int z = 0; z < steps.z; ++z) {
    for (int y = 0; y < steps.y; ++y) {
      for (int x = 0; x < steps.x; ++x) {
        const Vec3 shift = random.in_box({{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}) * jitter;
        const Vec3 site = box.min + times_each(cube, Vec3{x + 0.5, y + 0.5, z + 0.5} + shift);
        if (source.window.contains(site)) sites.push_back(site);
      }
    }
  }
  if (!source.layout.shell) return points_inside(source.layout.surface, sites);
  const SurfaceIndex index(source.layout.surface);
  std::erase_if(sites, [&](const Vec3& site) { return !index.nearest(site, length(cube) / 3); });
  return sites;
}

// Tries ever finer grids, and keeps the one whose number of sites is nearest to `count`.
Sites grid_sites(const SiteSource& source, std::size_t count, double jitter, const Random& random) {
  constexpr double most_cubes = 4e6;
  const Box box = intersection(source.window.box, source.layout.bounds);
  Sites best;
  if (box.empty() || box.size() == 0) return best;
  for (double along = 1;; along = std::ceil(along * 1.04)) {
    Vec3 steps;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      steps[axis] = std::max(1.0, std::round(along * box.extent()[axis] / box.size()));
    }
    const double cubes = steps.x * steps.y * steps.z;
    if (cubes > std::min(most_cubes, 200.0 * static_cast<double>(count))) return best;
    if (cubes < static_cast<double>(count) / 3) continue;
    Sites sites = sites_on_grid(source, box, steps, jitter, random);
    if (sites.size() >= count) {
      return best.empty() || sites.size() - count < count - best.size() ? sites : best;
    }
    best = std::move(sites);
  }
}

// Lloyd's algorithm: each site moves to the middle of its part of `samples`.
void relax_sites(Sites& sites, Sites samples, int rounds, const Stretch& stretch) {
  for (Vec3& sample : samples) sample = stretch.undo(sample);
  for (Vec3& site : sites) site = stretch.undo(site);
  std::vector<Index> owners(samples.size());
  for (int round = 0; round < rounds; ++round) {
    throw_if_cancelled();
    const PointTree tree(sites);
    parallel_blocks(samples.size(), 1024, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) owners[i] = tree.nearest(samples[i]);
    });
    Sites sums(sites.size());
    std::vector<int> counts(sites.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      sums[owners[i]] += samples[i];
      ++counts[owners[i]];
    }
    for (std::size_t i = 0; i < sites.size(); ++i) {
      if (counts[i] > 0) sites[i] = sums[i] / counts[i];
    }
  }
  for (Vec3& site : sites) site = stretch.apply(site);
}

Sites placed_sites(const PatternOptions& options, SiteSource& source, const Random& random) {
  const auto count = static_cast<std::size_t>(source.layout.shards.value_or(default_shard_count));
  Sites sites;
  if (options.pattern == Pattern::impact) {
    sites = impact_sites(source, count, options.falloff, random.fork(0));
  } else if (options.placement == Placement::clusters) {
    sites = cluster_sites(source, count, options.clusters, random.fork(0));
  } else if (options.placement == Placement::surface) {
    sites = source.sampler.on_surface(count, source.window, random.fork(0));
  } else if (options.placement != Placement::volume) {
    sites = options.placement == Placement::grid
                ? grid_sites(source, count, options.jitter.value_or(0.4), random.fork(0))
                : vertex_sites(source, count, random.fork(0));
    if (!sites.empty()) return sites;
  }
  add_sites(sites, source.sampler.in_volume(count - sites.size(), source.window, random.fork(1)));
  return sites;
}

}  // namespace

std::vector<Vec3> choose_sites(const PatternOptions& options, const Layout& layout,
                               const Stretch& stretch, const Random& random) {
  SiteSource source{layout, SolidSampler(layout.surface, layout.shell), {layout.space, {}}};
  if (layout.zone != nullptr) source.window = narrowed(source.window, *layout.zone);
  if (options.sites_in) source.window = narrowed(source.window, *options.sites_in);
  if (source.window.box.empty()) return {};

  Sites sites = options.sites.content;
  if (sites.empty()) {
    sites = placed_sites(options, source, random);
  } else if (const auto& accept = source.window.accept) {
    std::erase_if(sites, [&](const Vec3& site) { return !accept(site); });
  }
  if (options.relax > 0 && !sites.empty()) {
    const std::size_t samples = std::max<std::size_t>(4000, 24 * sites.size());
    relax_sites(sites, source.sampler.in_volume(samples, source.window, random.fork(2)),
                options.relax, stretch);
  }
  return sites;
}

}  // namespace shatter
