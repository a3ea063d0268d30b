#pragma once

#include <array>
#include <memory>
#include <vector>

#include "geometry/measure.h"
#include "geometry/mesh.h"
#include "geometry/piece.h"
#include "scene/part.h"

namespace shatter {

/// One connected piece, in the space of the intact model. Its pivot is `mass.centre`.
struct Shard {
  Piece piece;
  MassProperties mass;  ///< At a density of 1.
  Index part = 0;       ///< In Fracture::parts.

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
  int level = 0;  ///< The cut that made the contact, from 0.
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

  [[nodiscard]] const Substance& substance_of(Index shard) const {
    return parts[shards[shard].part].substance;
  }
};

}  // namespace shatter
