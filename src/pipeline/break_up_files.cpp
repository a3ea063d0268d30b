#include "pipeline/break_up_files.h"

#include <set>

#include "base/fail.h"
#include "base/limits.h"
#include "read/paths.h"
#include "read/read_mesh.h"
#include "read/read_sites.h"

namespace shatter {
namespace {

// Formats repeat a position wherever normals or UVs differ.
std::vector<Vec3> distinct_positions(const Surface& surface) {
  std::set<std::array<double, 3>> seen;
  std::vector<Vec3> positions;
  for (const Vec3& position : surface.positions) {
    if (seen.insert({position.x, position.y, position.z}).second) positions.push_back(position);
  }
  return positions;
}

std::vector<Vec3> load_sites(const std::string& path, InputFiles& files, Warnings& warnings) {
  std::vector<Vec3> sites =
      has_mesh_extension(path)
          ? distinct_positions(read_mesh(files, path, {}, warnings).mesh.surface)
          : read_sites(files, path);
  if (sites.size() > limits::max_shards) {
    fail(ErrorKind::request, "{} has {} sites, and the limit is {} shards", path, sites.size(),
         limits::max_shards);
  }
  return sites;
}

}  // namespace

void load_pattern_files(PatternOptions& options, InputFiles& files, Warnings& warnings) {
  if (!options.sites.path.empty()) {
    options.sites.content = load_sites(options.sites.path, files, warnings);
  }
}

void load_level_files(FractureLevel& level, InputFiles& files, Warnings& warnings) {
  load_pattern_files(level.pattern, files, warnings);
}

void load_material_files(MaterialOptions& material, InputFiles& files) {
  const std::string& path = material.interior_texture;
  if (path.empty()) return;
  std::string bytes = files.read(path);
  if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8")) {
    fail(ErrorKind::input, "{} is neither a PNG nor a JPEG image; save it as one of those", path);
  }
  material.interior.color_map = {base_name(path), std::move(bytes)};
}

}  // namespace shatter
