// One pass finds the first wall that each position is not clearly below. That settles most
// triangles: they are inside all the walls, or are thrown away whole by the first that reaches
// them. Only the band in between goes through the cutter, which gives what cutting everything
// would.

#include "cut/plane/stock.h"

#include <algorithm>
#include <numeric>

namespace shatter {
namespace {

/// With so few triangles, sorting them costs more than cutting them all.
constexpr std::size_t few_triangles = 24;

class StockCutter {
 public:
  /// Leaves the band in `band_`, after cutting, and the settled triangles in `kept_`.
  void cut(const Stock& stock, std::span<const Wall> walls, const CutSettings& settings) {
    const std::vector<Vec3>& positions = stock.untouched.surface.positions;
    kept_.clear();
    band_.clear();
    if (stock.untouched.origins.size() <= few_triangles) {
      take_all(stock);
    } else {
      find_fates(positions, walls, settings.coplanar_tolerance);
      sort_faces(stock, inside_fate(walls.size()));
    }
    for (const Wall& wall : walls) cut_away(band_, wall, settings);
  }

  [[nodiscard]] Stock rest(const Stock& stock) {
    Stock result;
    Renumbering renumbered = start_result(stock, 0, result.untouched);
    result.faces.reserve(band_.faces.size());
    std::size_t edge_count = 0;
    for (const Workpiece::Face& face : band_.faces) edge_count += face.end - face.begin;
    result.edges.reserve(edge_count);
    for (const Workpiece::Face& face : band_.faces) {
      const std::span<const Edge> edges = band_.edges_of(face);
      if (edges.size() == 3) {
        const auto [a, b, c] = triangle_of(edges);
        result.untouched.surface.triangles.push_back({renumbered(a), renumbered(b), renumbered(c)});
        result.untouched.origins.push_back(face.origin);
        continue;
      }
      const Index begin = count_of(result.edges);
      for (const Edge& edge : edges)
        result.edges.push_back({renumbered(edge.from), renumbered(edge.to)});
      result.faces.push_back({face.origin, begin, count_of(result.edges)});
    }
    return result;
  }

  [[nodiscard]] Piece piece(const Stock& stock) {
    triangles_.clear();
    ends_.clear();
    for (const Workpiece::Face& face : band_.faces) {
      fill_face(band_.positions, band_.edges_of(face), triangles_);
      *ends_.grow(1) = count_of(triangles_);
    }
    Piece result;
    Renumbering renumbered = start_result(stock, triangles_.size(), result);
    Index t = 0;
    for (std::size_t face = 0; face < band_.faces.size(); ++face) {
      for (; t < ends_[face]; ++t) {
        const auto [a, b, c] = triangles_[t];
        result.surface.triangles.push_back({renumbered(a), renumbered(b), renumbered(c)});
        result.origins.push_back(band_.faces[face].origin);
      }
    }
    return result;
  }

 private:
  /// Twice the number of the first wall that a position is not clearly below, plus one if it is
  /// clearly above that.
  using Fate = Index;
  static Fate inside_fate(std::size_t wall_count) { return 2 * static_cast<Fate>(wall_count); }

  /// Gives the band's positions their places in a result, as they come into use.
  struct Renumbering {
    const Vec3* from;
    Index* place_of;
    std::vector<Vec3>& positions;

    Index operator()(Index position) {
      if (place_of[position] == no_index) {
        place_of[position] = count_of(positions);
        positions.push_back(from[position]);
      }
      return place_of[position];
    }
  };

  void find_fates(const std::vector<Vec3>& positions, std::span<const Wall> walls, double margin) {
    fates_.clear();
    open_.clear();
    Fate* const fates = fates_.grow(positions.size());
    Index* const open = open_.grow(positions.size());
    std::size_t count = positions.size();
    std::iota(open, open + count, Index{0});
    // Wall by wall with no branch, since which side a position is on cannot be predicted.
    for (Fate fate = 0; const Wall& wall : walls) {
      const Plane plane = wall.plane;
      std::size_t below = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Index position = open[i];
        const double height = plane.height_of(positions[position]);
        fates[position] = fate + static_cast<Fate>(height > margin);
        open[below] = position;
        below += static_cast<std::size_t>(height < -margin);
      }
      count = below;
      fate += 2;
    }
    for (std::size_t i = 0; i < count; ++i) fates[open[i]] = inside_fate(walls.size());
  }

  void sort_faces(const Stock& stock, Fate inside) {
    const Piece& piece = stock.untouched;
    const Fate* const fates = fates_.data();
    crossed_.clear();
    Index* kept = kept_.grow(piece.origins.size());
    Index* crossed = crossed_.grow(piece.origins.size());
    for (Index t = 0; const auto& [a, b, c] : piece.surface.triangles) {
      const Fate fate = fates[a];
      const unsigned alike = static_cast<unsigned>(((fate ^ fates[b]) | (fate ^ fates[c])) == 0);
      const unsigned is_kept = alike & static_cast<unsigned>(fate == inside);
      *kept = *crossed = t++;
      kept += is_kept;
      crossed += 1 - is_kept - (alike & fate);
    }
    kept_.end_at(kept);
    crossed_.end_at(crossed);

    sources_.clear();
    in_band_.clear();
    Index* const in_band = in_band_.grow(fates_.size());
    std::fill_n(in_band, fates_.size(), no_index);
    Index* const sources = sources_.grow(fates_.size() + 1);
    Index count = 0;
    const auto taken = [&](Index position) {
      const bool is_new = in_band[position] == no_index;
      sources[count] = position;
      in_band[position] = std::min(in_band[position], count);
      count += static_cast<Index>(is_new);
      return in_band[position];
    };
    for (const Index t : crossed_) {
      const auto& [a, b, c] = piece.surface.triangles[t];
      band_.add_triangle({taken(a), taken(b), taken(c)}, piece.origins[t]);
    }
    for (const Workpiece::Face& face : stock.faces) {
      const std::span edges(stock.edges.data() + face.begin, face.end - face.begin);
      const Fate fate = fates[edges[0].from];
      const auto shares_fate = [&](const Edge& edge) { return fates[edge.from] == fate; };
      if (fate % 2 == 1 && std::ranges::all_of(edges, shares_fate)) continue;
      Edge* copy = band_.add_face(face.origin, edges.size());
      for (const Edge& edge : edges) *copy++ = {taken(edge.from), taken(edge.to)};
    }
    sources_.end_at(sources + count);
    Vec3* const positions = band_.add_positions(count);
    for (Index i = 0; i < count; ++i) positions[i] = piece.surface.positions[sources[i]];
  }

  void take_all(const Stock& stock) {
    const Piece& piece = stock.untouched;
    sources_.clear();
    std::ranges::copy(piece.surface.positions, band_.add_positions(piece.surface.positions.size()));
    for (std::size_t t = 0; t < piece.origins.size(); ++t) {
      band_.add_triangle(piece.surface.triangles[t], piece.origins[t]);
    }
    for (const Workpiece::Face& face : stock.faces) {
      std::copy(stock.edges.begin() + face.begin, stock.edges.begin() + face.end,
                band_.add_face(face.origin, face.end - face.begin));
    }
  }

  /// Puts the settled triangles in `result`, with room for the band's and `more`.
  Renumbering start_result(const Stock& stock, std::size_t more, Piece& result) {
    const Surface& from = stock.untouched.surface;
    const std::size_t room = kept_.size() + std::max(more, band_.faces.size());
    result.surface.triangles.reserve(room);
    result.origins.reserve(room);
    place_in_result_.clear();
    Index* const place_of = place_in_result_.grow(band_.positions.size());
    std::fill_n(place_of, band_.positions.size(), no_index);
    if (kept_.size() == 0) {
      result.surface.positions.reserve(band_.live.size());
      return {band_.positions.data(), place_of, result.surface.positions};
    }

    // These two have served their purposes.
    Index* const settled_at = in_band_.data();
    Index* const used = open_.data();
    std::fill_n(settled_at, in_band_.size(), no_index);
    Index count = 0;
    const auto settled = [&](Index position) {
      const bool is_new = settled_at[position] == no_index;
      settled_at[position] = std::min(settled_at[position], count);
      used[settled_at[position]] = position;
      count += static_cast<Index>(is_new);
      return settled_at[position];
    };
    result.surface.triangles.resize(kept_.size());
    result.origins.resize(kept_.size());
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      const auto& [a, b, c] = from.triangles[kept_[i]];
      result.surface.triangles[i] = {settled(a), settled(b), settled(c)};
      result.origins[i] = stock.untouched.origins[kept_[i]];
    }
    result.surface.positions.reserve(count + band_.live.size());
    result.surface.positions.resize(count);
    for (Index i = 0; i < count; ++i) result.surface.positions[i] = from.positions[used[i]];
    for (std::size_t i = 0; i < sources_.size(); ++i) place_of[i] = settled_at[sources_[i]];
    return {band_.positions.data(), place_of, result.surface.positions};
  }

  Workpiece band_;
  Buffer<Fate> fates_;               ///< Per position of the stock.
  Buffer<Index> open_;               ///< The positions whose fate is not known yet.
  Buffer<Index> kept_, crossed_;     ///< Triangles of the stock.
  Buffer<Index> in_band_;            ///< Per position of the stock.
  Buffer<Index> sources_;            ///< Per position that the band took from the stock.
  Buffer<Index> place_in_result_;    ///< Per position of the band.
  std::vector<Triangle> triangles_;  ///< Of the band's faces...
  Buffer<Index> ends_;               ///< ...and where those of each end.
};

/// It makes no parallel call, so nothing else can use it meanwhile.
StockCutter& cutter_of_thread() {
  thread_local StockCutter cutter;
  return cutter;
}

}  // namespace

Stock trimmed(const Stock& stock, std::span<const Wall> walls, const CutSettings& settings) {
  StockCutter& cutter = cutter_of_thread();
  cutter.cut(stock, walls, settings);
  return cutter.rest(stock);
}

Piece cut_out(const Stock& stock, std::span<const Wall> walls, const CutSettings& settings) {
  StockCutter& cutter = cutter_of_thread();
  cutter.cut(stock, walls, settings);
  return cutter.piece(stock);
}

}  // namespace shatter
