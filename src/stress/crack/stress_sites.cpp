#include "stress/crack/stress_sites.h"

#include "sampling/surface_sampler.h"

namespace shatter {

std::vector<Vec3> stress_sites(const StressField& field, int count, Random random) {
  const Tetrahedra& mesh = field.body.tetrahedra;
  double volume = 0, total_share = 0;
  std::vector<double> shares;
  for (std::size_t element = 0; element < mesh.elements.size(); ++element) {
    shares.push_back(mesh.volume(element) * std::pow(field.tensions[element], 3));
    volume += mesh.volume(element);
    total_share += shares.back();
  }
  for (std::size_t element = 0; element < shares.size(); ++element) {
    shares[element] = (total_share > 0 ? 0.9 * shares[element] / total_share : 0) +
                      0.1 * mesh.volume(element) / volume;
  }

  const SurfaceSampler picker(std::move(shares));
  std::vector<Vec3> sites;
  for (int site = 0; site < count; ++site) {
    const auto corners = mesh.corners(picker.triangle_at(random.uniform()));
    // Exponential weights make the blend uniform over the element.
    Vec3 sum;
    double total = 0;
    for (const Vec3& corner : corners) {
      const double weight = -std::log(random.uniform(1e-12, 1));
      sum += corner * weight;
      total += weight;
    }
    sites.push_back(sum / total);
  }
  return sites;
}

}  // namespace shatter
