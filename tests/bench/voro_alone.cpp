// Times voro++ by itself: the cells of some sites in a box, with their neighbours and nothing else.
//
//   voro_alone SITES XMIN YMIN ZMIN XMAX YMAX ZMAX

#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <string>
#include <voro++.hh>

#include "geometry/box.h"

int main(int argc, char** argv) {
  if (argc != 8) return 2;
  std::vector<shatter::Vec3> sites;
  std::ifstream file(argv[1]);
  for (shatter::Vec3 site; file >> site.x >> site.y >> site.z;) sites.push_back(site);
  shatter::Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = std::strtod(argv[2 + axis], nullptr);
    box.max[axis] = std::strtod(argv[5 + axis], nullptr);
  }

  const auto start = std::chrono::steady_clock::now();
  const int blocks = 1 + static_cast<int>(std::cbrt(static_cast<double>(sites.size()) / 5.6));
  voro::container container(box.min.x, box.max.x, box.min.y, box.max.y, box.min.z, box.max.z,
                            blocks, blocks, blocks, false, false, false, 8);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    container.put(static_cast<int>(i), sites[i].x, sites[i].y, sites[i].z);
  }
  voro::c_loop_all loop(container);
  voro::voronoicell_neighbor cell;
  std::vector<int> neighbours;
  std::size_t faces = 0;
  for (bool more = loop.start(); more; more = loop.inc()) {
    if (!container.compute_cell(cell, loop)) continue;
    cell.neighbors(neighbours);
    faces += neighbours.size();
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::puts(fmt::format(R"({{"seconds": {}, "faces": {}}})", seconds.count(), faces).c_str());
}
