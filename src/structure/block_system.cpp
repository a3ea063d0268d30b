#include "structure/block_system.h"

#include <algorithm>
#include <queue>

namespace shatter {
namespace {

void add_outer(Mat6& block, const Vec6& rows, const Vec6& columns, double scale) {
  for (std::size_t i = 0; i < 6; ++i) add_scaled(block[i], columns, rows[i] * scale);
}

/// Leaves the factor below the diagonal, and the reciprocals of its diagonal on it.
bool factor_block(Mat6& m) {
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      double sum = m[i][j];
      for (std::size_t k = 0; k < j; ++k) sum -= m[i][k] * m[j][k];
      if (i == j && !(sum > 0)) return false;
      m[i][j] = i == j ? 1 / std::sqrt(sum) : sum * m[j][j];
    }
  }
  return true;
}

void solve_lower(const Mat6& factor, Vec6& v) {
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t k = 0; k < i; ++k) v[i] -= factor[i][k] * v[k];
    v[i] *= factor[i][i];
  }
}

void solve_upper(const Mat6& factor, Vec6& v) {
  for (std::size_t i = 6; i-- > 0;) {
    v[i] *= factor[i][i];
    for (std::size_t k = 0; k < i; ++k) v[k] -= factor[i][k] * v[i];
  }
}

/// Takes `a` times `b` from `target`.
void subtract_product(Mat6& target, const Mat6& a, const Mat6& b) {
  for (std::size_t i = 0; i < 6; ++i) {
    Vec6 row = target[i];
#pragma GCC unroll 6
    for (std::size_t k = 0; k < 6; ++k) {
#pragma GCC unroll 6
      for (std::size_t j = 0; j < 6; ++j) row[j] -= a[i][k] * b[k][j];
    }
    target[i] = row;
  }
}

Mat6 transposed_block(const Mat6& m) {
  Mat6 flipped;
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t j = 0; j < 6; ++j) flipped[j][i] = m[i][j];
  }
  return flipped;
}

}  // namespace

bool BlockSystem::analyse(Index count, std::span<const Tie> ties, std::size_t most_work) {
  std::vector<std::vector<Index>> near(count);
  for (const auto& [a, b] : ties) {
    if (a == no_index || b == no_index) continue;
    near[a].push_back(b);
    near[b].push_back(a);
  }
  using Entry = std::pair<Index, Index>;  // A degree, perhaps out of date, and a body.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (Index body = 0; body < count; ++body) {
    std::ranges::sort(near[body]);
    near[body].erase(std::unique(near[body].begin(), near[body].end()), near[body].end());
    open.emplace(count_of(near[body]), body);
  }

  place_.assign(count, no_index);
  order_.clear();
  std::size_t work = 0;
  std::vector<Index> merged;
  while (!open.empty()) {
    const Index degree = open.top().first;
    const Index body = open.top().second;
    open.pop();
    if (place_[body] != no_index || degree != near[body].size()) continue;
    work += std::size_t{degree} * (degree + 1) / 2;
    if (work > most_work) return false;
    place_[body] = count_of(order_);
    order_.push_back(body);
    for (const Index other : near[body]) {
      merged.clear();
      std::ranges::set_union(near[other], near[body], std::back_inserter(merged));
      std::erase_if(merged, [&](Index i) { return i == body || i == other; });
      near[other].swap(merged);
      open.emplace(count_of(near[other]), other);
    }
  }

  starts_ = {0};
  rows_.clear();
  for (const Index body : order_) {
    for (const Index other : near[body]) rows_.push_back(place_[other]);
    std::sort(rows_.begin() + starts_.back(), rows_.end());
    starts_.push_back(count_of(rows_));
  }
  clear();
  return true;
}

void BlockSystem::clear() {
  diagonals_.assign(order_.size(), {});
  blocks_.assign(rows_.size(), {});
}

void BlockSystem::add_spring(const Tie& tie, const Vec6& on_a, const Vec6& on_b, double stiffness) {
  if (tie[0] != no_index) add_outer(diagonal(tie[0]), on_a, on_a, stiffness);
  if (tie[1] != no_index) add_outer(diagonal(tie[1]), on_b, on_b, stiffness);
  if (tie[0] == no_index || tie[1] == no_index) return;
  const auto [column, row] = std::minmax(place_[tie[0]], place_[tie[1]]);
  const auto found =
      std::lower_bound(rows_.begin() + starts_[column], rows_.begin() + starts_[column + 1], row);
  const bool a_is_row = row == place_[tie[0]];
  add_outer(blocks_[found - rows_.begin()], a_is_row ? on_a : on_b, a_is_row ? on_b : on_a,
            stiffness);
}

bool BlockSystem::factor() {
  for (Index column = 0; column < order_.size(); ++column) {
    if (!factor_block(diagonals_[column])) return false;
    const Index end = starts_[column + 1];
    for (Index i = starts_[column]; i < end; ++i) {
      for (Vec6& row : blocks_[i]) solve_lower(diagonals_[column], row);
    }
    for (Index j = starts_[column]; j < end; ++j) {
      const Mat6 flipped = transposed_block(blocks_[j]);
      subtract_product(diagonals_[rows_[j]], blocks_[j], flipped);
      Index target = starts_[rows_[j]];
      for (Index i = j + 1; i < end; ++i) {
        while (rows_[target] != rows_[i]) ++target;
        subtract_product(blocks_[target], blocks_[i], flipped);
      }
    }
  }
  return true;
}

void BlockSystem::solve(std::span<Vec6> values) const {
  for (Index column = 0; column < order_.size(); ++column) {
    Vec6& value = values[order_[column]];
    solve_lower(diagonals_[column], value);
    for (Index i = starts_[column]; i < starts_[column + 1]; ++i) {
      Vec6& later = values[order_[rows_[i]]];
      for (std::size_t k = 0; k < 6; ++k) later[k] -= dot(blocks_[i][k], value);
    }
  }
  for (Index column = count_of(order_); column-- > 0;) {
    Vec6 value = values[order_[column]];
    for (Index i = starts_[column]; i < starts_[column + 1]; ++i) {
      const Vec6& later = values[order_[rows_[i]]];
      for (std::size_t k = 0; k < 6; ++k) add_scaled(value, blocks_[i][k], -later[k]);
    }
    solve_upper(diagonals_[column], value);
    values[order_[column]] = value;
  }
}

}  // namespace shatter
