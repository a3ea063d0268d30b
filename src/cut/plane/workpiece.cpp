#include "cut/plane/workpiece.h"

#include <numeric>

#include "cut/unfold.h"

namespace shatter {
namespace {

/// For each position of `work`, a slot for its new index; only those of live positions are reset.
std::span<Index> fresh_numbering(const Workpiece& work) {
  thread_local std::vector<Index> numbering;
  if (numbering.size() < work.positions.size()) numbering.resize(work.positions.size());
  const std::span<Index> slots = numbering;
  for (const Index position : work.live) slots[position] = no_index;
  return slots;
}

}  // namespace

Workpiece to_workpiece(const Piece& piece) {
  Workpiece work;
  work.positions = piece.surface.positions;
  work.live.resize(work.positions.size());
  std::iota(work.live.begin(), work.live.end(), Index{0});
  work.edges.resize(3 * piece.origins.size());
  work.faces.resize(piece.origins.size());
  for (Index t = 0; t < piece.origins.size(); ++t) {
    const auto& [a, b, c] = piece.surface.triangles[t];
    work.edges[3 * t] = {a, b};
    work.edges[3 * t + 1] = {b, c};
    work.edges[3 * t + 2] = {c, a};
    work.faces[t] = {piece.origins[t], 3 * t, 3 * t + 3};
  }
  return work;
}

Workpiece compacted(const Workpiece& work) {
  const std::span<Index> numbering = fresh_numbering(work);
  Workpiece result;
  result.positions.resize(work.live.size());
  result.live.resize(work.live.size());
  for (Index i = 0; i < work.live.size(); ++i) {
    numbering[work.live[i]] = result.live[i] = i;
    result.positions[i] = work.positions[work.live[i]];
  }
  std::size_t edge_count = 0;
  for (const Workpiece::Face& face : work.faces) edge_count += face.end - face.begin;
  result.edges.resize(edge_count);
  result.faces = work.faces;
  Index next = 0;
  for (Workpiece::Face& face : result.faces) {
    const std::span<const Edge> edges = work.edges_of(face);
    face.begin = next;
    for (const Edge& edge : edges)
      result.edges[next++] = {numbering[edge.from], numbering[edge.to]};
    face.end = next;
  }
  return result;
}

Piece triangulated(const Workpiece& work) {
  std::size_t expected = 0;
  for (const Workpiece::Face& face : work.faces) expected += face.end - face.begin - 2;
  Piece piece;
  std::vector<Triangle>& triangles = piece.surface.triangles;
  triangles.reserve(expected);
  piece.origins.reserve(expected);
  for (const Workpiece::Face& face : work.faces) {
    const std::span<const Edge> edges = work.edges_of(face);
    if (edges.size() == 3) {
      const Index last = edges[1].from == edges[0].to ? edges[1].to : edges[2].to;
      triangles.push_back({edges[0].from, edges[0].to, last});
    } else {
      const Vec3 normal = facing_of(work.positions, edges);
      triangulate(work.positions, edges, normal, triangles);
      unfold(work.positions, edges, normal, triangles, piece.origins.size());
    }
    while (piece.origins.size() < triangles.size()) piece.origins.push_back(face.origin);
  }

  const std::span<Index> numbering = fresh_numbering(work);
  piece.surface.positions.reserve(work.live.size());
  for (Triangle& triangle : triangles) {
    for (Index& corner : triangle) {
      if (numbering[corner] == no_index) {
        numbering[corner] = count_of(piece.surface.positions);
        piece.surface.positions.push_back(work.positions[corner]);
      }
      corner = numbering[corner];
    }
  }
  return piece;
}

}  // namespace shatter
