#include "stress/crack/breakage.h"

#include <algorithm>
#include <memory>

#include "base/cancellation.h"
#include "base/parallel.h"
#include "stress/crack/splitting.h"

namespace shatter {
namespace {

/// In element sizes: how far from a flat crack the elements keep a note of it.
constexpr double crack_note_reach = 2.5;

/// A piece that is stressed past its strength.
struct Strained {
  Strained(const Body& parent, std::span<const Index> part, const Substance& substance)
      : body(part_of(parent, part)), elasticity(body, substance) {
    elasticity.improve(crack_tolerance, crack_iterations);
    spot = WeakSpotFinder(elasticity).find();
  }

  Body body;
  Elasticity elasticity;
  WeakSpot spot;
  std::vector<Index> elements;  ///< Its own, in the whole body.
};

bool is_above(const Plane& plane, const Body& body, Index element) {
  return plane.height_of(body.tetrahedra.centroid(element)) > 0;
}

/// Gives each removed element to the nearest part, and to one on its own side of the cracks if it
/// can.
void give_back(const Body& body, Split& split) {
  std::vector<Index> part_of_element(body.graph.element_count(), no_index);
  std::vector<Index> reached;
  for (Index part = 0; part < count_of(split.parts); ++part) {
    for (const Index element : split.parts[part]) part_of_element[element] = part;
    reached.insert(reached.end(), split.parts[part].begin(), split.parts[part].end());
    split.parts[part].clear();
  }
  for (const bool may_cross : {false, true}) {
    body.graph.spread(reached, [&](Index from, Index to) {
      if (part_of_element[to] != no_index) return false;
      for (const FlatCrack& crack : split.cracks) {
        if (!may_cross && is_above(crack.plane, body, from) != is_above(crack.plane, body, to)) {
          return false;
        }
      }
      part_of_element[to] = part_of_element[from];
      return true;
    });
  }
  for (Index element = 0; element < count_of(part_of_element); ++element) {
    split.parts[part_of_element[element]].push_back(element);
  }
}

void note_crack(const Strained& piece, const FlatCrack& crack, Breakage& breakage) {
  const Body& body = piece.body;
  std::vector<Index> across(body.graph.element_count(), no_index);
  std::vector<Index> reached;
  for (const Index element : crack.elements) {
    for (const Index other : body.graph.neighbours(element)) {
      if (other == no_index || across[element] != no_index ||
          is_above(crack.plane, body, element) == is_above(crack.plane, body, other)) {
        continue;
      }
      across[element] = other;
      reached.push_back(element);
    }
  }
  body.graph.spread(reached, [&](Index from, Index to) {
    if (across[to] != no_index ||
        is_above(crack.plane, body, to) != is_above(crack.plane, body, from) ||
        distance(body.tetrahedra.centroid(to), body.tetrahedra.centroid(across[from])) >
            crack_note_reach * body.element_size) {
      return false;
    }
    across[to] = across[from];
    return true;
  });
  for (const Index element : reached) {
    breakage.near_cracks[piece.elements[element]].push_back(
        {count_of(breakage.planes), piece.elements[across[element]]});
  }
  breakage.planes.push_back(crack.plane);
}

class PieceSplitter {
 public:
  PieceSplitter(const Body& body, const Substance& substance, int pieces)
      : substance_(substance), wanted_(static_cast<Index>(pieces)) {
    result_.piece_of.resize(body.graph.element_count());
    result_.near_cracks.resize(body.graph.element_count());
    std::vector<Index> own(body.graph.element_count());
    for (Index element = 0; element < count_of(own); ++element) own[element] = element;
    result_.piece_count = 1;
    result_.first_tension = add_pieces(body, own, connected_parts(body.graph));
  }

  Breakage run(CrackPolicy policy) && {
    while (!strained_.empty() && result_.piece_count < wanted_) {
      throw_if_cancelled();
      const auto worst = std::max_element(
          strained_.begin(), strained_.end(),
          [](const auto& a, const auto& b) { return a->spot.stress < b->spot.stress; });
      const std::unique_ptr<Strained> piece = std::move(*worst);
      strained_.erase(worst);
      Split split = policy == CrackPolicy::erode ? split_by_erosion(piece->elasticity, piece->spot)
                                                 : split_by_planes(piece->elasticity, piece->spot);
      if (split.parts.size() < 2 && policy == CrackPolicy::erode) {
        // Erosion can wear away what the load acts on, or most of a small piece, and part nothing.
        Elasticity intact(piece->body, substance_);
        split = split_by_planes(intact, piece->spot);
      }
      if (split.parts.size() < 2) {
        result_.overloaded = true;
        continue;
      }
      result_.cracked = true;
      split.parts.resize(std::min(count_of(split.parts), wanted_ - result_.piece_count + 1));
      give_back(piece->body, split);
      for (const FlatCrack& crack : split.cracks) note_crack(*piece, crack, result_);
      add_pieces(piece->body, piece->elements, split.parts);
    }
    return std::move(result_);
  }

 private:
  /// Replaces `parent` with its parts, and solves those. Returns their greatest tension.
  double add_pieces(const Body& parent, const std::vector<Index>& in_whole,
                    const std::vector<std::vector<Index>>& parts) {
    for (std::size_t part = 1; part < parts.size(); ++part) {
      for (const Index element : parts[part]) {
        result_.piece_of[in_whole[element]] = result_.piece_count;
      }
      ++result_.piece_count;
    }
    if (result_.piece_count >= wanted_) return 0;

    std::vector<std::unique_ptr<Strained>> solved(parts.size());
    parallel_for(parts.size(), [&](std::size_t part) {
      solved[part] = std::make_unique<Strained>(parent, parts[part], substance_);
      for (const Index element : parts[part]) solved[part]->elements.push_back(in_whole[element]);
    });
    double greatest = 0;
    for (std::unique_ptr<Strained>& piece : solved) {
      greatest = std::max(greatest, piece->spot.stress);
      if (piece->spot.stress > substance_.strength) strained_.push_back(std::move(piece));
    }
    return greatest;
  }

  const Substance& substance_;
  Index wanted_;
  Breakage result_;
  std::vector<std::unique_ptr<Strained>> strained_;
};

}  // namespace

Breakage break_body(const Body& body, const Substance& substance, CrackPolicy policy, int pieces) {
  return PieceSplitter(body, substance, pieces).run(policy);
}

}  // namespace shatter
