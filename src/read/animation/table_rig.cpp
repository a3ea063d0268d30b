// A mesh with a table of poses: a row for each piece at each frame or time.

#include <algorithm>
#include <map>

#include "base/numbers.h"
#include "base/paths.h"
#include "read/animation/rig.h"
#include "read/lines.h"

namespace shatter {
namespace {

enum class PoseColumn : std::uint8_t {
  frame,
  time,
  piece,
  x,
  y,
  z,
  qx,
  qy,
  qz,
  qw,
  sx,
  sy,
  sz,
  scale
};
constexpr std::size_t column_count = 14;

constexpr std::size_t index_of(PoseColumn column) { return static_cast<std::size_t>(column); }

/// The headings of each column, in the order of the enumeration.
constexpr std::array<std::string_view, column_count> pose_headings{
    "frame",        "time seconds", "shard piece object name node id",
    "x px tx posx", "y py ty posy", "z pz tz posz",
    "qx",           "qy",           "qz",
    "qw",           "sx scalex",    "sy scaley",
    "sz scalez",    "scale"};

/// Splits outside quotes. A separator of ' ' stands for any run of spaces.
void split_pose_row(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      quoted ^= line[i] == '"';
      if (quoted || line[i] != separator) continue;
    }
    std::string_view field = trimmed(line.substr(start, i - start));
    start = i + 1;
    if (separator == ' ' && field.empty()) continue;
    if (field.size() > 1 && (field[0] == '"' || field[0] == '\'') && field.back() == field[0]) {
      field = trimmed(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
  }
}

/// The rows of a table of poses, one at a time.
class PoseRows {
 public:
  PoseRows(std::string_view text, std::string_view path) : lines_(text, path) {
    using enum PoseColumn;
    // Titles may stand above the headings. If no line will do, the first is to blame.
    constexpr int most_title_rows = 10;
    for (int row = 0; row <= most_title_rows && !(has(piece) && has(x)); ++row)
      read_headings(next_line());
    if (!has(piece) || !has(x)) {
      lines_ = Lines(text, path);
      read_headings(next_line());
    }
    require({piece, x, y, z});
    if (!has(time)) require({frame});
    if (has(qx) || has(qy) || has(qz) || has(qw)) require({qx, qy, qz, qw});
    if (has(sx) || has(sy) || has(sz)) require({sx, sy, sz});
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (!fields_[i].empty() && std::ranges::count(places_, i) == 0)
        unused_.push_back(excerpt(fields_[i]));
    }
  }

  bool next() {
    for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
      split_pose_row(line, separator_, fields_);
      while (fields_.size() > width_ && fields_.back().empty()) fields_.pop_back();
      if (std::ranges::all_of(fields_, &std::string_view::empty)) continue;
      if (fields_.size() <= width_) return true;
      where().fail("it has {} values, but the first line has {} headings", fields_.size(), width_);
    }
    return false;
  }

  [[nodiscard]] bool has(PoseColumn column) const { return places_[index_of(column)].has_value(); }
  [[nodiscard]] const FileLine& where() const { return lines_.where(); }
  [[nodiscard]] const std::vector<std::string>& unused() const { return unused_; }

  [[nodiscard]] std::string_view text(PoseColumn column) const {
    const std::size_t place = places_[index_of(column)].value_or(fields_.size());
    if (place >= fields_.size() || fields_[place].empty()) {
      where().fail("it has no value for {}", words_of(pose_headings[index_of(column)])[0]);
    }
    return fields_[place];
  }

  [[nodiscard]] double number(PoseColumn column, double if_absent = 0) const {
    return has(column) ? require_number(text(column), where()) : if_absent;
  }

 private:
  std::string_view next_line() {
    std::string_view line = lines_.next();
    while (line.starts_with('#')) line = lines_.next();
    return line;
  }

  void read_headings(std::string_view header) {
    places_ = {};
    separator_ = std::ranges::max(std::array{' ', '\t', ',', ';', '|'}, {}, [&](char mark) {
      return mark == ' ' ? 1 : std::ranges::count(header, mark);
    });
    split_pose_row(header, separator_, fields_);
    width_ = fields_.size();
    for (std::size_t i = fields_.size(); i-- > 0;) {
      std::string name = lower_case(fields_[i].substr(0, fields_[i].find_first_of("([")));
      std::erase_if(name, [](char c) { return c == '_' || c == '.' || c == ' '; });
      for (std::size_t column = 0; column < column_count; ++column) {
        if (std::ranges::count(words_of(pose_headings[column]), name) > 0) places_[column] = i;
      }
    }
  }

  void require(std::initializer_list<PoseColumn> columns) const {
    for (const PoseColumn column : columns) {
      if (has(column)) continue;
      where().fail(
          "it has no column {}; a table of poses begins with frame,shard,x,y,z,qx,qy,qz,qw",
          words_of(pose_headings[index_of(column)])[0]);
    }
  }

  Lines lines_;
  char separator_ = ',';
  std::size_t width_ = 0;
  std::array<std::optional<std::size_t>, column_count> places_;
  std::vector<std::string_view> fields_;
  std::vector<std::string> unused_;
};

struct PoseKey {
  double time = 0;
  std::array<float, 10> numbers{};  ///< A position, a rotation and a scale.
};

struct PieceCurves {
  VectorCurve position, rotation, scale;

  [[nodiscard]] Affine at(double seconds) const {
    if (!position.times) return {};
    return to_affine(position.vector_at(seconds), rotation.rotation_at(seconds),
                     scale.vector_at(seconds));
  }
};

PoseKey key_of(const PoseRows& rows, int fps) {
  using enum PoseColumn;
  const double size = rows.number(scale, 1);
  const Quat turn{rows.number(qx), rows.number(qy), rows.number(qz), rows.number(qw, 1)};
  if (std::abs(dot(turn, turn) - 1) > 0.1) rows.where().fail("its quaternion is not of length 1");
  const std::array numbers{rows.number(x),
                           rows.number(y),
                           rows.number(z),
                           turn.x,
                           turn.y,
                           turn.z,
                           turn.w,
                           size * rows.number(sx, 1),
                           size * rows.number(sy, 1),
                           size * rows.number(sz, 1)};
  PoseKey key{rows.has(time) ? rows.number(time) : rows.number(frame) / fps};
  std::ranges::transform(numbers, key.numbers.begin(),
                         [](double n) { return static_cast<float>(n); });
  return key;
}

PieceCurves curves_from(std::vector<PoseKey> keys, const std::string& name, KeyTimes& latest,
                        const FileLine& where) {
  std::ranges::stable_sort(keys, {}, &PoseKey::time);
  PieceCurves curves;
  std::vector<double> times;
  for (const PoseKey& key : keys) {
    if (!times.empty() && key.time == times.back()) {
      where.fail("it has two poses for {} at {:.4g} s", excerpt(name), key.time);
    }
    times.push_back(key.time);
    const float* first = key.numbers.data();
    curves.position.values.insert(curves.position.values.end(), first, first + 3);
    curves.rotation.values.insert(curves.rotation.values.end(), first + 3, first + 7);
    curves.scale.values.insert(curves.scale.values.end(), first + 7, first + 10);
  }
  if (!latest || *latest != times)
    latest = std::make_shared<const std::vector<double>>(std::move(times));
  for (VectorCurve* curve : {&curves.position, &curves.rotation, &curves.scale}) {
    check_key_values(curve->values, *latest, name, where);
    curve->times = latest;
    curve->shorten_if_constant();
  }
  return curves;
}

/// The OBJ of a bake is one object, whose V tells each face's shard. Makes those its objects.
void split_baked_mesh(Mesh& mesh, std::size_t count) {
  if (mesh.uvs.empty() || count < 2 ||
      std::ranges::count(mesh.object_of, mesh.object(0)) < std::ssize(mesh.object_of))
    return;
  std::vector<Index> object_of(mesh.surface.triangles.size());
  for (std::size_t corner = 0; corner < mesh.uvs.size(); ++corner) {
    const double row = mesh.uvs[corner].y * static_cast<double>(count);
    if (row < 0 || row > static_cast<double>(count) || std::abs(row - std::floor(row) - 0.5) > 0.1)
      return;
    object_of[corner / 3] = static_cast<Index>(row);
  }
  mesh.object_of = std::move(object_of);
  mesh.uvs.clear();
  mesh.objects.clear();
  for (std::size_t i = 0; i < count; ++i) mesh.objects.push_back(std::to_string(i));
}

/// Undoes the first pose, in which the mesh shows a piece. A piece that starts with no size is
/// shown at a scale of 1.
Affine undo_first_pose(const PieceCurves& curves) {
  const double start = curves.position.times->front();
  Vec3 size = curves.scale.vector_at(start);
  if (size.x * size.y * size.z == 0) size = {1, 1, 1};
  const Mat3 linear = diagonal_matrix({1 / size.x, 1 / size.y, 1 / size.z}) *
                      to_matrix(inverse(curves.rotation.rotation_at(start)));
  return {linear, -(linear * curves.position.vector_at(start))};
}

}  // namespace

Rig read_table_rig(MeshFile file, std::string_view text, const std::string& path, int fps,
                   bool own_spaces, Warnings& warnings) {
  struct Named {
    FileLine first_row;
    std::vector<PoseKey> keys;
  };
  std::map<std::string_view, Named> pieces;
  PoseRows rows(text, path);
  while (rows.next()) {
    pieces.try_emplace(rows.text(PoseColumn::piece), Named{rows.where()})
        .first->second.keys.push_back(key_of(rows, fps));
  }
  if (pieces.empty()) FileLine{path}.fail("has no poses below its headings");
  for (const std::string& heading : rows.unused()) {
    warnings.push_back(fmt::format("{}: its column {} is left out", base_name(path), heading));
  }

  Mesh& mesh = file.mesh;
  mesh.skin.clear();
  split_baked_mesh(mesh, pieces.size());
  std::map<std::string_view, Index> objects;
  for (Index i = 0; i < mesh.objects.size(); ++i) objects.emplace(mesh.objects[i], i);

  Rig rig{.objects = std::vector<ObjectRig>(mesh.objects.size()), .node_names = mesh.objects};
  ListedAnimation& animation = rig.animations.emplace_back();
  const auto curves = std::make_shared<std::vector<PieceCurves>>(mesh.objects.size());
  KeyTimes latest;
  for (auto& [name, named] : pieces) {
    const auto found = objects.find(name);
    const double number = found != objects.end() ? found->second : parse_number(name).value_or(-1);
    if (number < 0 || number >= count_of(mesh.objects) || number != std::floor(number)) {
      named.first_row.fail(
          "{} is neither the name of one of the mesh's {} objects, nor its number from 0",
          excerpt(name), mesh.objects.size());
    }
    const auto object = static_cast<Index>(number);
    if ((*curves)[object].position.times) {
      named.first_row.fail("{} is a second name for the object {}", excerpt(name),
                           excerpt(mesh.objects[object]));
    }
    (*curves)[object] = curves_from(std::move(named.keys), mesh.objects[object], latest, {path});
    if (!own_spaces) rig.objects[object].carrier.bind = undo_first_pose((*curves)[object]);
    animation.times.add(latest);
    animation.nodes.push_back(object);
  }
  for (Index object = 0; object < rig.objects.size(); ++object)
    rig.objects[object].carrier.node = object;
  rig.file = std::move(file);
  rig.play = [curves](std::span<const Index> /*animations*/) {
    return [curves](double seconds, std::span<Affine> places) {
      for (std::size_t i = 0; i < places.size(); ++i) places[i] = (*curves)[i].at(seconds);
    };
  };
  return rig;
}

}  // namespace shatter
