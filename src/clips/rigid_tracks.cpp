#include "clips/rigid_tracks.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/cancellation.h"
#include "base/fail.h"
#include "base/parallel.h"
#include "base/text.h"
#include "clips/rigid_piece.h"
#include "geometry/box.h"
#include "geometry/mesh_edits.h"

namespace shatter {
namespace {

// As shares of the tolerance: how much of it deformation may use, and what counts as rounding.
constexpr double deformation_share = 0.25;
constexpr double rounding_share = 0.02;

constexpr double size_noise = 1e-5;      ///< Exporters' scales waver by less than this.
constexpr double shell_share = 0.01;     ///< Of its size: the thickness that an open piece weighs.
constexpr double farthest_place = 1e12;  ///< m. Beyond it, products could overflow a float.
constexpr double key_slack = 0.02;       ///< Of a frame: files round the times of their keys.

/// Threads share the frames in this many runs, and each run keeps a few values for every piece.
constexpr std::size_t frame_runs = 16;

/// A frame of the result, as a time in a take.
struct Moment {
  const AnimationTake* take = nullptr;
  double seconds = 0;  ///< From the start of that take.

  [[nodiscard]] std::string text() const {
    return fmt::format("at {:.4g} s of the clip {}", seconds, excerpt(take->name));
  }
};

/// Calls `visit(run, frame, places)` for each frame, in order within a run.
template <typename Visit>
void for_each_frame(const AnimatedModel& model, std::span<const Moment> moments, Visit visit) {
  const std::size_t run_length = (moments.size() + frame_runs - 1) / frame_runs;
  parallel_blocks(moments.size(), run_length, [&](std::size_t begin, std::size_t end) {
    std::vector<Affine> places(model.node_count);
    for (std::size_t frame = begin; frame < end; ++frame) {
      throw_if_cancelled();
      const auto& [take, seconds] = moments[frame];
      take->place_nodes(std::min(take->start + seconds, take->end), places);
      visit(begin / run_length, static_cast<int>(frame), places);
    }
  });
}

Affine carried(const AnimatedModel& model, const Carrier& carrier, std::span<const Affine> places) {
  return model.to_metres * places[carrier.node] * carrier.bind;
}

/// What a look at all frames tells of a piece.
struct PieceSurvey {
  Affine start;        ///< In frame 0.
  Mat3 first_shown;    ///< In the first frame in which it has a size.
  double largest = 0;  ///< As by norm_of().

  [[nodiscard]] Mat3 full_size() const {
    if (largest == 0) return Affine{}.linear;
    const double growth = largest / norm_of(first_shown);
    return growth > 1 + size_noise ? first_shown * growth : first_shown;
  }
};

std::vector<PieceSurvey> survey_pieces(const AnimatedModel& model,
                                       std::span<const Moment> moments) {
  std::vector runs(frame_runs, std::vector<PieceSurvey>(model.pieces.size()));
  for_each_frame(model, moments, [&](std::size_t run, int frame, std::span<const Affine> places) {
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
      const Affine place = carried(model, model.pieces[i].carrier, places);
      const double size = norm_of(place.linear);
      if (!(size + length(place.shift) < farthest_place)) {
        fail(ErrorKind::input, "the place of {} is not finite, or too far off, {}",
             excerpt(model.pieces[i].name), moments[frame].text());
      }
      PieceSurvey& survey = runs[run][i];
      if (frame == 0) survey.start = place;
      if (survey.largest == 0) survey.first_shown = place.linear;
      survey.largest = std::max(survey.largest, size);
    }
  });
  std::vector<PieceSurvey> surveys = std::move(runs.front());
  for (std::size_t run = 1; run < frame_runs; ++run) {
    for (std::size_t i = 0; i < surveys.size(); ++i) {
      if (surveys[i].largest == 0) surveys[i].first_shown = runs[run][i].first_shown;
      surveys[i].largest = std::max(surveys[i].largest, runs[run][i].largest);
    }
  }
  return surveys;
}

/// Formats repeat a position wherever normals or UVs differ. Joining equal ones changes no shape.
void join_equal_positions(Mesh& mesh) {
  const std::vector<Vec3>& positions = mesh.surface.positions;
  std::vector<Index> order(positions.size());
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::stable_sort(order, {}, [&](Index i) {
    return std::array{positions[i].x, positions[i].y, positions[i].z};
  });
  std::vector<Index> first_of(positions.size());
  for (std::size_t k = 0; k < order.size(); ++k) {
    const bool repeats = k > 0 && positions[order[k]] == positions[order[k - 1]];
    first_of[order[k]] = repeats ? first_of[order[k - 1]] : order[k];
  }
  for (Triangle& triangle : mesh.surface.triangles) {
    for (Index& corner : triangle) corner = first_of[corner];
  }
  drop_unused_positions(mesh);
}

void place_mesh(Mesh& mesh, const Affine& place) {
  for (Vec3& position : mesh.surface.positions) position = place.point(position);
  const Mat3 for_normals = place.normal_matrix();
  for (Vec3f& normal : mesh.normals)
    normal = to_float(normalized(for_normals * to_double(normal), {}));
  for (Tangent& tangent : mesh.tangents) {
    tangent = {to_float(normalized(place.linear * to_double(tangent.direction), {})),
               place.mirrors() ? -tangent.sign : tangent.sign};
  }
  for (Index t = 0; place.mirrors() && t < mesh.surface.triangles.size(); ++t)
    flip_triangle(mesh, t);
}

/// The volume is above 0 only for a surface that encloses one.
MassProperties enclosed_mass(const Surface& surface) {
  const Box box = bounds_of(surface.positions);
  if (is_closed(surface)) {
    MassProperties mass = mass_properties(surface);
    mass.volume = std::abs(mass.volume);
    if (mass.volume > 1e-9 * std::pow(box.size(), 3) && box.contains(mass.centre)) return mass;
  }
  return {.centre = area_of(surface) > 0 ? shell_mass_properties(surface, 1).centre : box.centre()};
}

/// A piece at rest.
struct RestingPiece {
  Mesh mesh;
  Vec3 own_pivot;  ///< In the piece's own space.
  MassProperties mass;
  double shell_thickness = 0;
  RigidPiece rigid;
};

RestingPiece rest_piece(const Mesh& whole, const AnimatedPiece& piece, const PieceSurvey& survey) {
  RestingPiece resting{part_of(whole, piece.triangles)};
  resting.mesh.skin.clear();
  join_equal_positions(resting.mesh);
  const MassProperties own = enclosed_mass(resting.mesh.surface);
  std::vector<Vec3> arms = resting.mesh.surface.positions;
  for (Vec3& arm : arms) arm -= own.centre;

  const Mat3 linear = survey.full_size();
  const Vec3 pivot = survey.start.point(own.centre);
  const bool is_whole = linear.rows == survey.start.linear.rows;
  place_mesh(resting.mesh, is_whole ? survey.start : Affine{linear, pivot - linear * own.centre});
  resting.own_pivot = own.centre;
  resting.rigid = RigidPiece(std::move(arms), linear);
  resting.mass = {own.volume * std::abs(determinant(linear)), pivot};
  if (resting.mass.volume == 0) {
    resting.shell_thickness = shell_share * bounds_of(resting.mesh.surface.positions).size();
    resting.mass.volume = resting.shell_thickness * area_of(resting.mesh.surface);
  }
  return resting;
}

Fracture as_shards(const AnimatedModel& model, std::span<RestingPiece> pieces) {
  Fracture fracture;
  fracture.objects.clear();
  for (const AnimatedPiece& piece : model.pieces) fracture.objects.push_back(piece.name);
  Solid whole{empty_like(model.mesh)};
  for (RestingPiece& piece : pieces) {
    Shard& shard = fracture.shards.emplace_back();
    const Index first = count_of(whole.mesh.surface.triangles);
    for (Index t = 0; t < piece.mesh.surface.triangles.size(); ++t) {
      shard.piece.origins.push_back(Origin::from_source(first + t));
    }
    append(whole.mesh, piece.mesh);
    whole.shell_thickness = std::max(whole.shell_thickness, piece.shell_thickness);
    shard.mass = piece.mass;
    shard.object = count_of(fracture.shards) - 1;
    shard.crack_of.assign(shard.piece.origins.size(), no_index);
    shard.piece.surface = std::move(std::exchange(piece.mesh, {}).surface);
  }
  fracture.solid = std::make_shared<const Solid>(std::move(whole));
  return fracture;
}

/// Fills in the tracks, and notes how far the animation is from rigid.
class TrackFitter {
 public:
  TrackFitter(const AnimatedModel& model, std::span<const RestingPiece> pieces,
              RigidAnimation& result)
      : model_(model), pieces_(pieces), result_(result) {}

  void fit(std::span<const Moment> moments) {
    std::vector<Findings> runs(frame_runs);
    for_each_frame(model_, moments,
                   [&](std::size_t run, int frame, std::span<const Affine> places) {
                     for (Index i = 0; i < pieces_.size(); ++i)
                       fit_pose(i, frame, moments[frame], places, runs[run]);
                   });
    for (const Findings& run : runs) {
      result_.error = std::max(result_.error, run.error);
      if (!result_.deformation) result_.deformation = run.deformation;
    }
  }

 private:
  struct Findings {
    double error = 0;
    std::optional<Deformation> deformation;
  };

  /// Whether `error` is the first that is too large.
  bool is_first_offence(double error, Findings& findings) const {
    findings.error = std::max(findings.error, error);
    return !findings.deformation && error > deformation_share * result_.tolerance;
  }

  void fit_pose(Index shard, int frame, const Moment& moment, std::span<const Affine> places,
                Findings& findings) const {
    const AnimatedPiece& piece = model_.pieces[shard];
    const RigidPiece& rigid = pieces_[shard].rigid;
    const Affine place = carried(model_, piece.carrier, places);
    const double rounding = rounding_share * result_.tolerance;
    RigidFit fit = rigid.fit(place.linear);
    if (fit.scale > 1 - size_noise ||
        (fit.scale > 0.99 && (1 - fit.scale) * rigid.radius() < rounding)) {
      fit.scale = 1;
    }
    if (frame == 0) fit.rotation = {};
    Tracks& tracks = result_.tracks;
    tracks.poses[tracks.slot(frame, shard)] = {place.point(pieces_[shard].own_pivot), fit.rotation};
    tracks.scales[tracks.slot(frame, shard)] = static_cast<float>(fit.scale);

    const double misfit = rigid.misfit(place.linear, fit, rounding);
    if (is_first_offence(misfit, findings)) {
      findings.deformation = {fmt::format(
          "the node {} is not rigid {}: it is stretched, sheared or mirrored, by {:.3g} m",
          excerpt(piece.name), moment.text(), misfit)};
    }
    double pull = 0;
    for (const SharedPoints& shared : piece.shared) {
      const Affine other = carried(model_, shared.carrier, places);
      double most = 0;
      for (const auto& [point, weight] : shared.points) {
        most = std::max(most, weight * distance(other.point(point), place.point(point)));
      }
      pull += most;
      if (!is_first_offence(misfit + pull, findings)) continue;
      findings.deformation = {fmt::format(
          "the joint {} is not rigid {}: it shares vertices or faces with {}, which moves them by "
          "{:.3g} m",
          excerpt(piece.name), moment.text(), excerpt(shared.joint), most)};
    }
  }

  const AnimatedModel& model_;
  std::span<const RestingPiece> pieces_;
  RigidAnimation& result_;
};

/// A shard with no size has no turn of its own, and should not spin as it comes or goes.
void steady_hidden_shards(Tracks& tracks) {
  for (int frame = 1; frame < tracks.frame_count; ++frame) {
    for (Index shard = 0; shard < tracks.shard_count; ++shard) {
      if (tracks.scale(frame, shard) > 0) continue;
      const bool comes = frame + 1 < tracks.frame_count && tracks.scale(frame + 1, shard) > 0;
      tracks.poses[tracks.slot(frame, shard)].rotation =
          tracks.pose(comes ? frame + 1 : frame - 1, shard).rotation;
    }
  }
}

}  // namespace

double frames_in(const AnimationTake& take, int fps) {
  return std::ceil((take.end - take.start) * fps - key_slack) + 1;
}

RigidAnimation fit_rigid(const AnimatedModel& model, int fps, std::optional<double> tolerance) {
  RigidAnimation result{.tracks = {.fps = fps, .shard_count = count_of(model.pieces)}};
  Tracks& tracks = result.tracks;
  std::vector<Moment> moments;
  for (const AnimationTake& take : model.takes) {
    const auto count = static_cast<int>(frames_in(take, fps));
    tracks.clips.push_back(
        {take.name, tracks.frame_count, tracks.frame_count + count - 1, take.loop});
    tracks.frame_count += count;
    for (int frame = 0; frame < count; ++frame) moments.push_back({&take, 1.0 * frame / fps});
    if (!take.morph || result.deformation) continue;
    result.deformation = {fmt::format("the node {} is not rigid {}: its mesh morphs",
                                      excerpt(take.morph->first),
                                      Moment{&take, take.morph->second - take.start}.text())};
  }

  const std::vector<PieceSurvey> surveys = survey_pieces(model, moments);
  std::vector<RestingPiece> pieces(surveys.size());
  parallel_for(pieces.size(), [&](std::size_t i) {
    pieces[i] = rest_piece(model.mesh, model.pieces[i], surveys[i]);
  });
  result.fracture = as_shards(model, pieces);
  const double size = bounds_of(result.fracture.solid->mesh.surface.positions).size();
  if (!(size > 0 && size < farthest_place)) {
    fail(ErrorKind::input, "its pieces are {:g} m across; check them, or use --scale", size);
  }
  result.tolerance = tolerance.value_or(size / 1000);

  tracks.poses.resize(tracks.slot(tracks.frame_count, 0));
  tracks.scales.resize(tracks.poses.size());
  TrackFitter(model, pieces, result).fit(moments);
  if (std::ranges::all_of(tracks.scales, [](float scale) { return scale == 1; })) {
    tracks.scales = std::vector<float>();
  }
  steady_hidden_shards(tracks);
  return result;
}

}  // namespace shatter
