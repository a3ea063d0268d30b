#include <algorithm>

#include "base/cancellation.h"
#include "stress/crack/splitting.h"
#include "stress/solve/principal.h"

namespace shatter {
namespace {

/// The whole body is solved again each time that the crack has grown by a share between these. In
/// between, only the nodes around each removed element are.
constexpr double least_growth = 0.08;
constexpr double most_growth = 1;

/// If the tip that those local solves chose has this share of the stress at the true one, they can
/// be trusted for twice as long.
constexpr double good_guess = 0.7;

/// A smaller body is solved so quickly that there is nothing to save.
constexpr std::size_t elements_worth_saving = 10'000;

/// A new crack starts only where the tension is this many times that at the edge of the old ones.
constexpr double fresh_crack_ratio = 3;

/// The last ligament is almost a hinge, and slow to solve for, but it is plain where the stress is.
constexpr double erosion_tolerance = 1e-2;
constexpr int erosion_iterations = 30;

/// The elements that touch a crack, and their greatest principal stresses.
class CrackFront {
 public:
  explicit CrackFront(Elasticity& elasticity)
      : elasticity_(elasticity),
        body_(elasticity.body()),
        in_front_(body_.graph.element_count()),
        stresses_(body_.graph.element_count()),
        node_seen_(body_.forces.size()),
        element_seen_(body_.graph.element_count()) {}

  [[nodiscard]] WeakSpot tip() {
    std::erase_if(front_, [&](Index element) { return elasticity_.removed()[element]; });
    WeakSpot tip;
    for (const Index element : front_) {
      if (stresses_[element] > tip.stress) tip = {element, stresses_[element]};
    }
    return tip;
  }

  [[nodiscard]] double stress_at(Index element) const {
    return element == no_index || elasticity_.removed()[element] ? 0 : stresses_[element];
  }

  /// Removes one element, and lets its surroundings take up its load.
  void advance(Index removed) {
    throw_if_cancelled();
    elasticity_.remove(removed);
    const Tetrahedron& corners = body_.tetrahedra.elements[removed];
    for (const Index node : corners) {
      for (const Index element : body_.graph.elements_at(node)) {
        if (!in_front_[element]) front_.push_back(element);
        in_front_[element] = 1;
      }
    }
    ++visit_;
    std::vector<Index> nodes(corners.begin(), corners.end()), elements;
    for (const Index node : nodes) node_seen_[node] = visit_;
    for (int ring = 0; ring < 2; ++ring) add_ring(nodes, elements);
    elasticity_.relax(nodes);
    for (const Index element : elements) {
      if (in_front_[element]) measure(element);
    }
  }

  void measure_all() {
    for (const Index element : front_) measure(element);
  }

 private:
  void measure(Index element) {
    if (elasticity_.removed()[element]) return;
    stresses_[element] = greatest_principal_stress(elasticity_.stress(element));
  }

  void add_ring(std::vector<Index>& nodes, std::vector<Index>& elements) {
    for (std::size_t i = 0, end = nodes.size(); i < end; ++i) {
      for (const Index element : body_.graph.elements_at(nodes[i])) {
        if (element_seen_[element] == visit_) continue;
        element_seen_[element] = visit_;
        elements.push_back(element);
        for (const Index node : body_.tetrahedra.elements[element]) {
          if (node_seen_[node] != visit_) nodes.push_back(node);
          node_seen_[node] = visit_;
        }
      }
    }
  }

  Elasticity& elasticity_;
  const Body& body_;
  std::vector<Index> front_;
  Marks in_front_;
  std::vector<double> stresses_;
  Index visit_ = 0;
  std::vector<Index> node_seen_, element_seen_;  ///< The last visit to each.
};

}  // namespace

Split split_by_erosion(Elasticity& elasticity, const WeakSpot& start) {
  const WeakSpotFinder finder(elasticity);
  CrackFront front(elasticity);
  Index next = start.element;
  Split split;
  double growth = least_growth;
  for (std::size_t removed = 0; next != no_index && 2 * removed < elasticity.removed().size();) {
    const auto goal = static_cast<double>(removed) * (1 + growth);
    do {
      front.advance(next);
      next = front.tip().element;
    } while (static_cast<double>(++removed) < goal && next != no_index);

    // The chips that a wide crack leaves between its branches are no shards.
    split.parts = remove_crumbs(elasticity, least_part_elements + removed / 4);
    if (split.parts.size() != 1) break;
    elasticity.improve(erosion_tolerance, erosion_iterations);
    front.measure_all();
    const WeakSpot tip = front.tip();
    if (elasticity.removed().size() > elements_worth_saving) {
      const bool guessed_well = front.stress_at(next) >= good_guess * tip.stress;
      growth = std::clamp(guessed_well ? 2 * growth : growth / 2, least_growth, most_growth);
    }
    const WeakSpot elsewhere = finder.find();
    next = elsewhere.stress > fresh_crack_ratio * tip.stress ? elsewhere.element : tip.element;
  }
  return split;
}

}  // namespace shatter
