#include "stress/mesh/delaunay.h"

#include <algorithm>
#include <memory>
#include <new>
#include <string>

#include "base/fail.h"
#include "geometry/cell_grid.h"
#include "platform/scratch_stream.h"

extern "C" {
#include <libqhull_r/libqhull_r.h>
}

namespace shatter {
namespace {

/// Qhull's state. It reports to a scratch buffer, since it would otherwise write to stderr.
class Qhull {
 public:
  Qhull() { qh_zero(state_.get(), log_.get()); }
  ~Qhull() {
    int blocks = 0, bytes = 0;
    qh_freeqhull(state_.get(), 0);
    qh_memfreeshort(state_.get(), &blocks, &bytes);
  }
  Qhull(const Qhull&) = delete;
  Qhull& operator=(const Qhull&) = delete;

  /// The tetrahedra whose corners are all among the first `kept` points.
  std::vector<Tetrahedron> triangulate(std::vector<double>& coordinates, Index kept) {
    std::string command = "qhull d Qbb QJ Pp";
    const int status = qh_new_qhull(state_.get(), 3, static_cast<int>(coordinates.size() / 3),
                                    coordinates.data(), 0, command.data(), nullptr, log_.get());
    if (status == qh_ERRmem) throw std::bad_alloc();
    if (status != qh_ERRnone) {
      fail(ErrorKind::output,
           "the delaunay mesher failed; try another seed, or mesher = \"voxel\"");
    }
    std::vector<Tetrahedron> elements;
    for (facetT* facet = state_->facet_list; facet && facet->next; facet = facet->next) {
      if (facet->upperdelaunay) continue;
      Tetrahedron element;
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const auto* vertex = static_cast<const vertexT*>(SETaddr_(facet->vertices, void)[corner]);
        element[corner] = static_cast<Index>(qh_pointid(state_.get(), vertex->point));
      }
      std::sort(element.begin(), element.end());
      if (element[3] < kept) elements.push_back(element);
    }
    return elements;
  }

 private:
  CStream log_ = scratch_stream();
  std::unique_ptr<qhT> state_ = std::make_unique<qhT>();
};

}  // namespace

std::vector<Tetrahedron> delaunay_elements(const std::vector<Vec3>& points, double spacing,
                                           Random random) {
  // A small shake breaks ties, and eight far points keep flat faces off the hull. Both would
  // otherwise cost Qhull much time.
  const Box box = bounds_of(points);
  const double scale = 1 / (box.size() + spacing);
  std::vector<double> coordinates;
  const auto add = [&](const Vec3& point) {
    const Vec3 shaken = point + random.in_unit_ball() * (1e-4 * spacing * scale);
    coordinates.insert(coordinates.end(), {shaken.x, shaken.y, shaken.z});
  };
  for (const Vec3& point : points) add((point - box.centre()) * scale);
  const CellGrid frame{{-1, -1, -1}, {2, 2, 2}};
  for (int bits = 0; bits < 8; ++bits) add(frame.corner(CellGrid::offset({}, bits)));

  std::vector<Tetrahedron> elements = Qhull().triangulate(coordinates, count_of(points));
  std::sort(elements.begin(), elements.end());
  return elements;
}

}  // namespace shatter
