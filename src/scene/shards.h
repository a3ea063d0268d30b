#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geometry/measure.h"
#include "geometry/mesh.h"
#include "geometry/piece.h"
#include "geometry/zone.h"
#include "scene/part.h"

namespace shatter {

/// One connected piece, in the space of the intact model. Its pivot is `mass.centre`.
struct Shard {
  Piece piece;
  MassProperties mass;  ///< At a density of 1.
  Index part = 0;       ///< In Fracture::parts.
  Index object = 0;     ///< In Fracture::objects.
  bool chip = false;    ///< One of the many small pieces that `[chips]` cuts from edges.
  Vec3 grain;           ///< Of unit length, in a part that has one.

  /// Per triangle: its entry in Fracture::cracks, or no_index if nothing was ever attached there.
  std::vector<Index> crack_of;

  /// The same shard without its noise, to collide with. Empty when `piece` serves.
  Surface flat;

  Index chunk = no_index;  ///< The entry of Fracture::chunks that it was cut from, if any.
  int level = 0;           ///< The cut that made it, from 0.

  [[nodiscard]] const Surface& collision_surface() const {
    return flat.triangles.empty() ? piece.surface : flat;
  }
};

/// A shard that a later level cut up.
struct Chunk {
  Index parent = no_index;
  int level = 0;
};

/// The contact between two shards.
struct Bond {
  std::array<Index, 2> shards{};  ///< The lower index first.
  double area = 0;
  Vec3 centre;
  Vec3 normal;    ///< From the first shard to the second.
  int level = 0;  ///< The cut that made the contact, from 0. It is 0 between objects.

  Mat3 spread;          ///< The integral of r r^T over the contact, with r from `centre`.
  double strength = 0;  ///< Pa. 0 stands for that of the weaker side.
};

/// A strength for the bonds between some objects, or in a region, or both.
struct JointRule {
  /// Per object: whether it is on each side. Both are empty if any bond will do.
  std::array<std::vector<bool>, 2> sides;
  std::optional<Zone> within;
  double strength = 0;  ///< Pa. At 0, objects are not bonded at all.
};

/// The facets from `first` up to the next run's, which one set of regions brought.
struct FacetRun {
  Facet first = 0;
  int level = 0;
  bool smooth = false;
};

/// A solid in pieces.
struct Fracture {
  std::shared_ptr<const Solid> solid;  ///< What source origins refer to.
  std::vector<Part> parts{Part{}};

  /// The names of the bodies that the model came as, which may repeat. One, unless the model was
  /// taken as parts or islands.
  std::vector<std::string> objects{""};

  std::vector<Shard> shards;
  std::vector<Chunk> chunks;
  std::vector<Bond> bonds;  ///< Each touching pair once, sorted by shards.

  /// Each crack lists bonds. The faces on a crack come into view when the first of those breaks.
  /// Crack i is bond i alone; those past the last bond are for faces that touch several shards.
  std::vector<std::vector<Index>> cracks;

  std::vector<FacetRun> facet_runs;
  Facet facet_count = 0;

  /// For ready-made pieces: original faces this close to each other are bonded too.
  double contact_distance = 0;

  /// The model was taken as parts, so no two objects overlap. The facets below `carved_facets` are
  /// where one was carved out of another, and bond as original faces do.
  bool has_parts = false;
  Facet carved_facets = 0;

  std::vector<JointRule> joints;  ///< Of those that fit a bond, the last counts.

  [[nodiscard]] const Substance& substance_of(Index shard) const {
    return parts[shards[shard].part].substance;
  }
};

}  // namespace shatter
