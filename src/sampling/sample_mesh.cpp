#include "sampling/sample_mesh.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"
#include "sampling/blue_noise.h"
#include "sampling/weighted_sampler.h"

namespace shatter {
namespace {

void check_sample_options(const Mesh& mesh, const SampleOptions& options) {
  const int most = options.blue_noise ? max_blue_noise_samples : max_samples;
  if (options.count < 1 || options.count > most) {
    fail(ErrorKind::request, "cannot draw {} points: the count must be from 1 to {}{}",
         options.count, most, options.blue_noise ? " with blue noise" : "");
  }
  if (options.weight_by_color && mesh.colors.empty()) {
    fail(ErrorKind::request, "cannot weight by vertex colour, since the mesh has none");
  }
  if (!options.weight_map.content.empty() && mesh.uvs.empty()) {
    fail(ErrorKind::request, "cannot weight by a texture, since the mesh has no UVs");
  }
  if (options.order_from_uv && mesh.uvs.empty()) {
    fail(ErrorKind::request, "cannot order from a UV position, since the mesh has no UVs");
  }
}

/// The area of each triangle, or 0 if its material is not among `names`.
std::vector<double> chosen_areas(const Mesh& mesh, const std::vector<std::string>& names) {
  std::vector<double> areas = triangle_areas(mesh.surface);
  if (names.empty()) return areas;

  std::vector<bool> chosen(mesh.materials.size());
  for (const std::string& name : names) {
    std::string known;
    bool found = false;
    for (std::size_t m = 0; m < mesh.materials.size(); ++m) {
      if (mesh.materials[m].name == name) chosen[m] = found = true;
      known += fmt::format("{}\"{}\"", m > 0 ? ", " : "", mesh.materials[m].name);
    }
    if (!found) {
      fail(ErrorKind::request, "the mesh has no material named \"{}\"; it has {}", name, known);
    }
  }
  for (std::size_t t = 0; t < areas.size(); ++t) {
    if (!chosen[mesh.material(t)]) areas[t] = 0;
  }
  return areas;
}

/// The product of the weights that the options ask for.
Density density_of(const Mesh& mesh, const SampleOptions& options) {
  const WeightMap& map = options.weight_map.content;
  const auto color_weight = [&mesh, &options](const SurfaceSample& sample) {
    if (!options.weight_by_color) return 1.0;
    return std::max(0.0, channel_of(vertex_color_at(mesh, sample), options.weight_channel));
  };
  const auto at = [&mesh, &map, color_weight](const SurfaceSample& sample) {
    return color_weight(sample) * (map.empty() ? 1 : map.at(uv_at(mesh, sample)));
  };
  const auto most_in = [&mesh, &map, color_weight](const TrianglePatch& patch) {
    double most = 0;
    Box uvs;
    for (std::size_t k = 0; k < 3; ++k) {
      most = std::max(most, color_weight(patch.corner(k)));
      const Vec2 uv = uv_at(mesh, patch.corner(k));
      uvs.add(Vec3{uv.x, uv.y, 0});
    }
    return most * (map.empty() ? 1 : map.most_in({uvs.min.x, uvs.min.y}, {uvs.max.x, uvs.max.y}));
  };
  return {at, most_in};
}

std::vector<SurfaceSample> draw_samples(const Mesh& mesh, const std::vector<double>& areas,
                                        const SampleOptions& options, const Random& random) {
  const auto count = static_cast<std::size_t>(options.count);
  const std::size_t drawn = options.blue_noise ? count * blue_noise_surplus : count;
  std::vector<SurfaceSample> points;
  std::vector<double> area_each(options.blue_noise ? drawn : 0);

  if (options.weight_by_color || !options.weight_map.content.empty()) {
    const Density density = density_of(mesh, options);
    const WeightedSampler sampler(areas, density);
    if (sampler.total() == 0) {
      fail(ErrorKind::input,
           "the weight is zero over the whole surface, so there is nowhere to put a point; "
           "brighter colours get more points, and black gets none");
    }
    points = sampler.draw(drawn, random);
    for (std::size_t i = 0; i < area_each.size(); ++i) {
      area_each[i] = sampler.total() / (density.at(points[i]) * options.count);
    }
  } else {
    const SurfaceSampler sampler(areas);
    points = sampler.draw(drawn, random);
    std::ranges::fill(area_each, sampler.total() / options.count);
  }
  return options.blue_noise ? thin_to_blue_noise(mesh.surface, points, area_each, count)
                            : std::move(points);
}

double order_distance(const Mesh& mesh, const SampleOptions& options, const SurfaceSample& sample) {
  if (options.order_from_uv) return length(uv_at(mesh, sample) - *options.order_from_uv);
  const Vec3 position = position_of(mesh.surface, sample);
  if (options.order_from) return distance(position, *options.order_from);
  return dot(position, normalized(options.order_along.value_or(Vec3{})));
}

void order_samples(const Mesh& mesh, const SampleOptions& options, MeshSamples& samples) {
  std::vector<std::pair<double, Index>> order(samples.points.size());
  parallel_blocks(order.size(), 16384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      order[i] = {order_distance(mesh, options, samples.points[i]), static_cast<Index>(i)};
    }
  });
  std::ranges::sort(order);
  const std::vector<SurfaceSample> drawn = samples.points;
  samples.distances.resize(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    samples.points[i] = drawn[order[i].second];
    samples.distances[i] = static_cast<float>(order[i].first);
  }
}

}  // namespace

MeshSamples sample_mesh(const Mesh& mesh, const SampleOptions& options, std::uint64_t seed) {
  check_sample_options(mesh, options);
  const std::vector<double> areas = chosen_areas(mesh, options.materials);
  MeshSamples samples;
  samples.area = std::accumulate(areas.begin(), areas.end(), 0.0);
  if (!(samples.area > 0)) {
    fail(ErrorKind::input, "the mesh has no area to put points on: {}",
         options.materials.empty() ? "each of its triangles is a line or a point"
                                   : "the chosen materials cover nothing");
  }
  samples.points = draw_samples(mesh, areas, options, Random(seed));
  if (options.order_from || options.order_from_uv || options.order_along) {
    order_samples(mesh, options, samples);
  }
  return samples;
}

double channel_of(const Color& color, ColorChannel channel) {
  const std::array<double, 5> values{0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b,
                                     color.r, color.g, color.b, color.a};
  return values[static_cast<std::size_t>(channel)];
}

Vec3 normal_at(const Mesh& mesh, const SurfaceSample& sample) {
  if (!mesh.normals.empty()) {
    const Vec3f* n = &mesh.normals[3 * std::size_t{sample.triangle}];
    const Vec3 blended = sample.blend(to_double(n[0]), to_double(n[1]), to_double(n[2]));
    if (length_squared(blended) > 0) return normalized(blended);
  }
  return normalized(mesh.surface.area_vector(sample.triangle));
}

Vec2 uv_at(const Mesh& mesh, const SurfaceSample& sample) {
  if (mesh.uvs.empty()) return {};
  const Vec2f* uv = &mesh.uvs[3 * std::size_t{sample.triangle}];
  return sample.blend(to_double(uv[0]), to_double(uv[1]), to_double(uv[2]));
}

Color vertex_color_at(const Mesh& mesh, const SurfaceSample& sample) {
  if (mesh.colors.empty()) return {};
  const Color* c = &mesh.colors[3 * std::size_t{sample.triangle}];
  return {sample.blend(c[0].r, c[1].r, c[2].r), sample.blend(c[0].g, c[1].g, c[2].g),
          sample.blend(c[0].b, c[1].b, c[2].b), sample.blend(c[0].a, c[1].a, c[2].a)};
}

SkinWeights skin_at(const Mesh& mesh, const SurfaceSample& sample) {
  struct Pull {
    std::uint16_t joint = 0;
    float weight = 0;
  };
  std::array<Pull, 12> pulls{};
  const std::array<float, 3> shares{1 - sample.b1 - sample.b2, sample.b1, sample.b2};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const SkinWeights& skin = mesh.skin[mesh.surface.triangles[sample.triangle][corner]];
    for (std::size_t k = 0; k < 4; ++k) {
      const float weight = shares[corner] * skin.weights[k];
      if (!(weight > 0)) continue;
      Pull& pull = *std::ranges::find_if(
          pulls, [&](const Pull& p) { return p.weight == 0 || p.joint == skin.joints[k]; });
      pull = {skin.joints[k], pull.weight + weight};
    }
  }
  std::ranges::sort(pulls, [](const Pull& a, const Pull& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
  });

  const float sum = pulls[0].weight + pulls[1].weight + pulls[2].weight + pulls[3].weight;
  SkinWeights strongest;
  for (std::size_t k = 0; k < 4 && pulls[k].weight > 0; ++k) {
    strongest.joints[k] = pulls[k].joint;
    strongest.weights[k] = pulls[k].weight / sum;
  }
  return strongest;
}

}  // namespace shatter
