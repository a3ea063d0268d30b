#include "repair/repair.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/cancellation.h"
#include "base/fail.h"
#include "cut/boolean/self_contacts.h"
#include "cut/boolean/unite.h"
#include "geometry/box.h"
#include "geometry/measure.h"
#include "geometry/mesh_edits.h"
#include "repair/drop.h"
#include "repair/enclosure.h"
#include "repair/fill.h"
#include "repair/mend.h"
#include "repair/orient.h"
#include "repair/remesh.h"
#include "repair/repeated_quads.h"
#include "repair/tangle.h"
#include "repair/thicken.h"
#include "repair/union_mesh.h"
#include "repair/weld.h"

namespace shatter {
namespace {

constexpr double default_thickness = 0.01;  ///< Of the size.

/// With more, the surface is mostly cracks and not worth keeping.
constexpr std::size_t max_packed_sheets = 2000;

void keep_first(Mesh& mesh, Index triangle_count) {
  std::vector<Index> triangles(triangle_count);
  std::iota(triangles.begin(), triangles.end(), Index{0});
  keep_triangles(mesh, triangles);
  drop_unused_positions(mesh);
}

/// Runs the steps on one mesh.
class RepairChain {
 public:
  RepairChain(Mesh mesh, const RepairOptions& options)
      : mesh_(std::move(mesh)),
        options_(options),
        size_(bounds_of(mesh_.surface.positions).size()),
        thickness_(options.thickness > 0 ? options.thickness : default_thickness * size_) {}

  Solid run(RepairReport& report) && {
    if (options_.mode == RepairMode::close) orient_before_welding();
    tidy();
    if (!has_area(mesh_.surface)) fail(ErrorKind::input, "none of its faces has any area");
    const bool stays_open = options_.mode == RepairMode::open;
    if (!stays_open) close();
    drop_unused_positions(mesh_);
    for (const RepairAction& action : done_) note(report, action);
    return {std::move(mesh_), stays_open ? thickness_ : 0};
  }

 private:
  [[nodiscard]] bool allows(RepairStep step) const { return options_.allows(step); }

  const Edges& edges() {
    if (!edges_) edges_.emplace(mesh_.surface);
    return *edges_;
  }

  const Groups& shells() {
    if (!shells_) shells_ = find_shells(mesh_.surface, edges());
    return *shells_;
  }

  void note_change() {
    edges_.reset();
    shells_.reset();
  }

  /// Records a step, and returns whether it changed anything.
  bool did(RepairStep step, std::size_t count) {
    throw_if_cancelled();
    if (count == 0) return false;
    note_change();
    if (allows(step)) note(done_, {step, count});
    return true;
  }

  /// Welding tangles closed parts that touch, after which one that is inside out cannot be told.
  void orient_before_welding() {
    const Surface& surface = mesh_.surface;
    if (!allows(RepairStep::orient) || surface.positions.size() > surface.triangles.size() ||
        edges().open_count() > 0) {
      return;
    }
    turn(disagreeing_triangles(surface, edges()));
    if (edges().unbalanced_count() == 0) turn_outward(shells());
    note_turned();
  }

  /// Weld, drop and mend, which change how the shape is spelt but not the shape.
  void tidy() {
    // These two are always done, since they move nothing and remove no area.
    did(RepairStep::weld, weld_equal(mesh_.surface));
    did(RepairStep::drop, drop_pinched(mesh_));
    if (options_.mode == RepairMode::open) return;

    // Mending shortens open edges and welding joins them, so each can give the other more to do.
    constexpr int max_rounds = 3;
    for (int round = 0; round < max_rounds; ++round) {
      if (allows(RepairStep::drop)) drop();
      bool changed = false;
      if (allows(RepairStep::weld) &&
          did(RepairStep::weld, weld_cracks(mesh_.surface, edges(), size_))) {
        did(RepairStep::drop, drop_pinched(mesh_));
        changed = true;
      }
      if (allows(RepairStep::mend))
        changed |= did(RepairStep::mend, mend_t_junctions(mesh_, edges(), size_));
      if (!changed) return;
    }
    if (allows(RepairStep::drop)) drop();
  }

  void drop() {
    // Where each edge has two triangles, one can repeat another only in a shell of up to four.
    const bool is_manifold = edges().open_count() == 0 &&
                             2 * std::size_t{edges().count()} == 3 * mesh_.surface.triangles.size();
    const auto is_tiny = [](const std::vector<Index>& shell) { return shell.size() <= 4; };
    if (is_manifold && std::ranges::none_of(shells(), is_tiny)) return;

    if (align_repeated_quads(mesh_, edges())) note_change();
    did(RepairStep::drop, drop_repeated(mesh_, edges()));
    did(RepairStep::drop, drop_loose_collapsed(mesh_, edges()));
  }

  /// The other steps. If they do not give the body that the mesh shows, it is remeshed.
  void close() {
    if (allows(RepairStep::orient)) turn(disagreeing_triangles(mesh_.surface, edges()));
    if (allows(RepairStep::drop)) did(RepairStep::drop, drop_flat_backs(mesh_, shells()));
    given_count_ = count_of(mesh_.surface.triangles);
    const std::string fault = close_shells(shells());
    turned_.resize(given_count_);
    note_turned();
    if (fault.empty()) return;
    if (!allows(RepairStep::remesh)) {
      fail(ErrorKind::input, "{}, and repair is limited to \"{}\"; --repair auto would mend it",
           fault, spell_repair(options_));
    }
    start_again(remesh(first_part(given_count_), thickness_));
  }

  void start_again(Mesh remeshed) {
    mesh_ = std::move(remeshed);
    if (!(volume_of(mesh_.surface) > 0)) fail(ErrorKind::input, "it encloses no volume");
    std::erase_if(done_,
                  [](const RepairAction& action) { return action.step >= RepairStep::fill; });
    did(RepairStep::remesh, mesh_.surface.triangles.size());
  }

  /// Returns what is still wrong, or nothing.
  std::string close_shells(Groups bodies) {
    const Tangle tangle = allows(RepairStep::remesh) ? tangle_of(mesh_.surface) : Tangle::none;
    if (tangle == Tangle::dense) return "its faces cross each other too often";
    const std::size_t part_count = bodies.size();
    const std::size_t open_count = edges().unbalanced_count();
    const Groups sheets = open_count > 0 ? fill_bodies(bodies) : Groups{};
    const bool faces_outward = turn_outward(bodies);
    if (!sheets.empty() && !allows(RepairStep::thicken)) {
      return fmt::format("it is not closed: it has {} open edges", open_count);
    }
    if (!faces_outward) return "it is inside out";
    const Index capped_count = count_of(mesh_.surface.triangles);
    for (const std::vector<Index>& sheet : sheets) thicken(mesh_, sheet, thickness_of(sheet));
    did(RepairStep::thicken, sheets.size());

    // Where filling is forbidden, a hollow result is what was asked for. Faces that run through
    // each other are no walls of one body, and the union fills what they seal off.
    if (open_count > 0 && allows(RepairStep::fill) && allows(RepairStep::remesh) &&
        tangle == Tangle::none &&
        lacks_enclosed_space(mesh_.surface, first_part(given_count_).surface)) {
      keep_first(mesh_, capped_count);
      return pack_behind(sheets, part_count) ? "" : "it encloses space that filling did not close";
    }
    if (!allows(RepairStep::unite) || !unite_parts(part_count)) settle_overlaps();
    return volume_of(mesh_.surface) > 0 ? "" : "it encloses no volume";
  }

  /// Overlaps that were not united do not stop the cutter. Remeshing is better only if they are
  /// large, and if it does not add more volume, by thickening thin walls, than they count twice.
  void settle_overlaps() {
    constexpr double slight = 0.02;
    const Overlap overlap = allows(RepairStep::remesh) ? overlap_of(mesh_.surface) : Overlap{};
    if (overlap.repeated + overlap.inverted > slight) {
      Mesh remeshed = remesh(first_part(given_count_), thickness_);
      if (overlap.inverted > slight || volume_of(remeshed.surface) < volume_of(mesh_.surface)) {
        return start_again(std::move(remeshed));
      }
    }
    if (allows(RepairStep::unite)) note(done_, {RepairStep::unite, 0});
  }

  /// For sheets that enclose a body only together: remeshes the space behind them and unites it
  /// with them, so that they stay as its skin. Returns whether that worked.
  bool pack_behind(const Groups& sheets, std::size_t part_count) {
    if (sheets.empty() || sheets.size() > max_packed_sheets) return false;
    const Mesh given = first_part(given_count_);
    const double skin = default_thickness * size_;
    const std::vector<bool> facing_in = sheets_facing_in(given.surface, sheets);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      if (facing_in[i] && allows(RepairStep::orient)) turn(sheets[i]);
      thicken(mesh_, sheets[i], skin);
    }
    const Mesh core = remesh_core(given, skin / 2);
    append(mesh_, core);
    did(RepairStep::remesh, core.surface.triangles.size());
    return unite_parts(part_count);
  }

  /// Caps the shells that are bodies, and takes out and returns the others.
  Groups fill_bodies(Groups& shells) {
    Groups bodies;
    Groups sheets;
    for (std::vector<Index>& shell : shells) {
      throw_if_cancelled();
      const Caps caps = caps_of(mesh_.surface, shell);
      if (caps.hole_count > 0 &&
          !(allows(RepairStep::fill) && encloses_body(mesh_.surface, shell, caps, thickness_))) {
        sheets.push_back(std::move(shell));
        continue;
      }
      add_caps(mesh_, shell, caps);
      did(RepairStep::fill, caps.hole_count);
      bodies.push_back(std::move(shell));
    }
    shells = std::move(bodies);
    return sheets;
  }

  /// Returns false if a body is inside out and may not be turned.
  bool turn_outward(const Groups& bodies) {
    const std::vector<bool> inverted = inverted_shells(mesh_.surface, bodies);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (!inverted[i]) continue;
      if (!allows(RepairStep::orient)) return false;
      turn(bodies[i]);
    }
    return true;
  }

  void turn(std::span<const Index> triangles) {
    turned_.resize(mesh_.surface.triangles.size());
    for (const Index t : triangles) {
      flip_triangle(mesh_, t);
      turned_[t].flip();
      edges_.reset();
    }
  }

  void note_turned() {
    did(RepairStep::orient, std::ranges::count(turned_, true));
    turned_.clear();
  }

  /// Left to the default, a scrap is not made thicker than it is wide.
  [[nodiscard]] double thickness_of(std::span<const Index> sheet) const {
    if (options_.thickness > 0) return thickness_;
    Box box;
    for (const Index t : sheet) box.add(bounds_of(mesh_.surface.corners(t)));
    return std::min(thickness_, 0.1 * box.size());
  }

  /// Returns false if there are overlaps left.
  bool unite_parts(std::size_t part_count) {
    const Union result = unite(mesh_.surface);
    if (result.outcome == Union::Outcome::unchanged) return true;
    if (result.outcome == Union::Outcome::failed || !is_closed(result.piece.surface) ||
        lacks_enclosed_space(result.piece.surface, mesh_.surface)) {
      return false;
    }
    Mesh united = mesh_of_union(result.piece, mesh_, given_count_);
    const double volume = volume_of(united.surface);
    if (!(volume > 0)) return false;
    // What overlaps counts twice in the volume before. Rounding in the file is no overlap.
    const double lost = std::abs(volume_of(mesh_.surface) - volume);
    const double rounding = contact_tolerance(mesh_.surface) * area_of(mesh_.surface);
    mesh_ = std::move(united);
    note_change();
    note(done_, {RepairStep::unite, part_count, lost <= rounding});
    return true;
  }

  [[nodiscard]] Mesh first_part(Index triangle_count) const {
    Mesh part = mesh_;
    keep_first(part, triangle_count);
    return part;
  }

  Mesh mesh_;
  const RepairOptions& options_;
  double size_, thickness_;
  std::optional<Edges> edges_;    ///< Of the mesh as it is now, if they have been needed.
  std::optional<Groups> shells_;  ///< The same. Turning triangles leaves them as they are.
  std::vector<bool> turned_;      ///< Per triangle.
  Index given_count_ = 0;         ///< Of the triangles before those that repair added.
  RepairReport done_;
};

}  // namespace

Solid repair(Mesh mesh, const RepairOptions& options, RepairReport& report) {
  mesh.skin = {};
  drop_unused_positions(mesh);
  return RepairChain(std::move(mesh), options).run(report);
}

}  // namespace shatter
