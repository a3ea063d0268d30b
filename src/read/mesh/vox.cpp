#include <algorithm>
#include <map>

#include "base/numbers.h"
#include "geometry/rotation.h"
#include "read/byte_reader.h"
#include "read/mesh/polygons.h"
#include "read/mesh/voxels.h"

namespace shatter {
namespace {

constexpr std::size_t max_voxels = 50'000'000;
constexpr std::size_t max_vox_instances = 1'000'000;
constexpr int max_vox_depth = 200;
constexpr std::int64_t max_vox_shift = 1'000'000;

using VoxAttributes = std::map<std::string_view, std::string_view>;

struct VoxModel {
  Vec3 pivot;
  std::string_view cells;  ///< x, y, z and colour, a byte each.
};

/// Any of the three kinds of node: a transform, a group or a shape.
struct VoxNode {
  VoxAttributes attributes, frame;
  std::vector<std::int32_t> children;
  std::int32_t layer = -1;
  std::optional<std::uint32_t> model;
};

struct VoxFile {
  std::vector<VoxModel> models;
  std::map<std::int32_t, VoxNode> nodes;
  std::map<std::int32_t, VoxAttributes> layers;
  std::string_view palette;
};

VoxAttributes read_vox_attributes(ByteReader& reader) {
  VoxAttributes attributes;
  for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
    const std::string_view key = reader.take(reader.read<std::uint32_t>());
    attributes[key] = reader.take(reader.read<std::uint32_t>());
  }
  return attributes;
}

std::string_view vox_attribute(const VoxAttributes& attributes, std::string_view key) {
  const auto found = attributes.find(key);
  return found == attributes.end() ? std::string_view{} : found->second;
}

/// Of an animated node, only the first frame is read.
VoxNode read_vox_node(std::string_view kind, ByteReader& reader) {
  VoxNode node;
  node.attributes = read_vox_attributes(reader);
  if (kind == "nTRN") {
    node.children.push_back(reader.read<std::int32_t>());
    reader.take(4);
    node.layer = reader.read<std::int32_t>();
    if (reader.read<std::uint32_t>() > 0) node.frame = read_vox_attributes(reader);
  } else if (kind == "nGRP") {
    for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
      node.children.push_back(reader.read<std::int32_t>());
    }
  } else if (reader.read<std::uint32_t>() > 0) {
    node.model = reader.read<std::uint32_t>();
  }
  return node;
}

VoxFile read_vox_chunks(std::string_view bytes, std::string_view path) {
  if (!bytes.starts_with("VOX ")) FileLine{path}.fail("is not a MagicaVoxel file");
  ByteReader reader(bytes.substr(4), path);
  const auto version = reader.read<std::uint32_t>();
  if (version != 150 && version != 200) {
    reader.where().fail("is MagicaVoxel version {}; only 150 and 200 can be read", version);
  }
  if (reader.take(4) != "MAIN") reader.where().fail("has no MAIN chunk");
  const auto own_size = reader.read<std::uint32_t>();
  const auto children_size = reader.read<std::uint32_t>();
  reader.take(own_size);
  ByteReader chunks(reader.take(children_size), path);

  VoxFile file;
  Vec3 pivot;
  while (chunks.remaining() > 0) {
    const std::string_view kind = chunks.take(4);
    const auto size = chunks.read<std::uint32_t>();
    chunks.take(4);  // Its children, if any, follow as chunks of their own.
    ByteReader chunk(chunks.take(size), path);
    if (kind == "SIZE") {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        pivot[axis] = std::min(chunk.read<std::uint32_t>(), 2048U) >> 1;
      }
    } else if (kind == "XYZI") {
      file.models.push_back({pivot, chunk.take(std::size_t{4} * chunk.read<std::uint32_t>())});
    } else if (kind == "RGBA") {
      file.palette = chunk.take(std::size_t{4} * 255);
    } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
      const auto id = chunk.read<std::int32_t>();
      file.nodes[id] = read_vox_node(kind, chunk);
    } else if (kind == "LAYR") {
      const auto id = chunk.read<std::int32_t>();
      file.layers[id] = read_vox_attributes(chunk);
    }
  }
  return file;
}

std::array<Color, 256> vox_palette(std::string_view rgba) {
  std::array<Color, 256> palette;
  if (!rgba.empty()) {
    const auto channel = [&](std::size_t at) {
      return static_cast<std::uint8_t>(rgba[at]) / 255.0;
    };
    for (std::size_t i = 0; i < 255; ++i) {
      palette[i + 1] = from_srgb(channel(4 * i), channel(4 * i + 1), channel(4 * i + 2));
    }
    return palette;
  }
  // The default: a colour cube without its black, then ramps of red, green, blue and grey.
  const auto level = [](int step) { return (5 - step % 6) / 5.0; };
  for (int i = 0; i < 215; ++i) palette[i + 1] = from_srgb(level(i / 36), level(i / 6), level(i));
  constexpr std::array<int, 10> ramp = {14, 13, 11, 10, 8, 7, 5, 4, 2, 1};
  for (int i = 0; i < 40; ++i) {
    const auto channel = [&](int own) {
      return i / 10 == own || i >= 30 ? ramp[i % 10] / 15.0 : 0;
    };
    palette[216 + i] = from_srgb(channel(0), channel(1), channel(2));
  }
  return palette;
}

/// Where a model stands in the scene.
struct VoxPlacement {
  Mat3 turn = diagonal_matrix({1, 1, 1});
  Vec3 shift;
  std::string_view name;
  std::uint32_t model = 0;
};

/// Two bits give the column of each of the first two rows; three more give the rows' signs.
Mat3 vox_rotation(std::int64_t bits, const FileLine& where) {
  const std::int64_t first = bits & 3;
  const std::int64_t second = bits >> 2 & 3;
  if (first == 3 || second == 3 || first == second) where.fail("a rotation is not valid");
  Mat3 turn;
  const std::array<std::int64_t, 3> columns = {first, second, 3 - first - second};
  for (std::size_t row = 0; row < 3; ++row) {
    turn.rows[row][static_cast<std::size_t>(columns[row])] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
  }
  return turn;
}

class VoxScene {
 public:
  VoxScene(const VoxFile& file, const FileLine& where) : file_(file), where_(where) {}

  std::vector<VoxPlacement> placements() && {
    // Without a scene graph, models after the first are frames of an animation.
    if (file_.nodes.empty()) return {VoxPlacement{}};
    visit(file_.nodes.begin()->first, {}, 0);
    return std::move(placements_);
  }

 private:
  void visit(std::int32_t id, VoxPlacement place, int depth) {
    if (depth > max_vox_depth || ++visits_ > max_vox_instances) {
      where_.fail("its scene graph holds itself, or is too large");
    }
    const auto found = file_.nodes.find(id);
    if (found == file_.nodes.end()) where_.fail("its scene graph lacks node {}", id);
    const VoxNode& node = found->second;
    const auto layer = file_.layers.find(node.layer);
    if (vox_attribute(node.attributes, "_hidden") == "1" ||
        (layer != file_.layers.end() && vox_attribute(layer->second, "_hidden") == "1")) {
      return;
    }
    if (const auto name = vox_attribute(node.attributes, "_name"); !name.empty()) place.name = name;
    if (std::string_view words = vox_attribute(node.frame, "_t"); !words.empty()) {
      const auto next = [&] {
        const std::int64_t shift = require_integer(take_word(words), where_);
        if (shift < -max_vox_shift || shift > max_vox_shift)
          where_.fail("a model lies too far out");
        return static_cast<double>(shift);
      };
      place.shift += place.turn * Vec3{next(), next(), next()};
    }
    if (const std::string_view bits = vox_attribute(node.frame, "_r"); !bits.empty()) {
      place.turn = place.turn * vox_rotation(require_integer(bits, where_), where_);
    }
    if (node.model) {
      place.model = *node.model;
      placements_.push_back(place);
    }
    for (const std::int32_t child : node.children) visit(child, place, depth + 1);
  }

  const VoxFile& file_;
  FileLine where_;
  std::size_t visits_ = 0;
  std::vector<VoxPlacement> placements_;
};

void place_vox_model(const VoxModel& model, const VoxPlacement& place, Voxels& voxels) {
  const Index object = count_of(voxels.objects);
  voxels.objects.push_back(decode_text(std::string(place.name)));
  for (std::size_t at = 0; at < model.cells.size(); at += 4) {
    const auto byte = [&](std::size_t k) { return static_cast<std::uint8_t>(model.cells[at + k]); };
    const Vec3 centre = Vec3{byte(0) + 0.5, byte(1) + 0.5, byte(2) + 0.5} - model.pivot;
    const Vec3 z_up = place.turn * centre + place.shift;
    const auto cell = [](double middle) { return static_cast<int>(std::floor(middle)); };
    voxels.cells.push_back({{cell(z_up.x), cell(z_up.z), cell(-z_up.y)}, byte(3), object});
  }
}

}  // namespace

Voxels parse_vox(std::string_view bytes, std::string_view path) {
  const FileLine where{path};
  const VoxFile file = read_vox_chunks(bytes, path);
  const std::vector<VoxPlacement> placements = VoxScene(file, where).placements();
  std::size_t count = 0;
  for (const VoxPlacement& place : placements) {
    if (place.model >= file.models.size())
      where.fail("it lacks the voxels of model {}", place.model);
    count += file.models[place.model].cells.size() / 4;
  }
  if (count == 0) where.fail("has no visible voxels");
  if (count > max_voxels) {
    fail(ErrorKind::request, "{}: has {} voxels, over the limit of {}", path, count, max_voxels);
  }

  Voxels voxels;
  voxels.palette = vox_palette(file.palette);
  voxels.cells.reserve(count);
  for (const VoxPlacement& place : placements) {
    place_vox_model(file.models[place.model], place, voxels);
  }
  // Where models overlap, the later one shows.
  std::vector<Voxel>& cells = voxels.cells;
  std::reverse(cells.begin(), cells.end());
  std::stable_sort(cells.begin(), cells.end(),
                   [](const Voxel& a, const Voxel& b) { return a.at < b.at; });
  const auto same_place = [](const Voxel& a, const Voxel& b) { return a.at == b.at; };
  cells.erase(std::unique(cells.begin(), cells.end(), same_place), cells.end());
  return voxels;
}

}  // namespace shatter
