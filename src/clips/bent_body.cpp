#include "clips/bent_body.h"

#include <algorithm>

#include "geometry/rotation_vector.h"

namespace shatter {
namespace {

/// Per chunk: the chunks that a bent bond joins it to, each with that bond's centre.
using ChunkLinks = std::vector<std::vector<BentBody::Hinge>>;

ChunkLinks links_between(std::span<const RigidChunk> chunks, const Fracture& fracture,
                         const Tracks& tracks, int frame) {
  std::vector<Index> chunk_of(tracks.shard_count);
  for (Index chunk = 0; chunk < chunks.size(); ++chunk) {
    for (const Index shard : chunks[chunk].shards) chunk_of[shard] = chunk;
  }
  ChunkLinks links(chunks.size());
  for (std::size_t bond = 0; bond < tracks.yield_frames.size(); ++bond) {
    if (tracks.yield_frames[bond] > frame || tracks.break_frames[bond] <= frame) continue;
    const auto [a, b] = fracture.bonds[bond].shards;
    links[chunk_of[a]].push_back({chunk_of[b], fracture.bonds[bond].centre});
    links[chunk_of[b]].push_back({chunk_of[a], fracture.bonds[bond].centre});
  }
  return links;
}

/// Adds to `order` all that it leads to, the nearest first, and returns how each hangs.
std::vector<BentBody::Hinge> spread(std::vector<Index>& order, const ChunkLinks& links,
                                    std::vector<bool>& seen) {
  std::vector<BentBody::Hinge> hinges(order.size());
  for (const Index chunk : order) seen[chunk] = true;
  for (Index at = 0; at < order.size(); ++at) {
    for (const auto& [other, point] : links[order[at]]) {
      if (seen[other]) continue;
      seen[other] = true;
      order.push_back(other);
      hinges.push_back({at, point});
    }
  }
  return hinges;
}

}  // namespace

std::vector<BentBody> bodies_at(const Fracture& fracture, const Tracks& tracks, int frame) {
  std::vector<RigidChunk> chunks = chunks_at(fracture, tracks, frame);
  const ChunkLinks links = links_between(chunks, fracture, tracks, frame);
  const auto has_moved = [&](Index chunk) {
    return chunks[chunk].pose_at(tracks, frame) != Pose{chunks[chunk].centre, {}};
  };
  std::vector<BentBody> bodies;
  std::vector<bool> found(chunks.size());
  std::vector<bool> hung(chunks.size());
  for (Index first = 0; first < chunks.size(); ++first) {
    if (found[first]) continue;
    std::vector<Index> order{first};
    spread(order, links, found);
    const Index largest = std::ranges::max(order, {}, [&](Index i) { return chunks[i].radius; });
    std::erase_if(order, has_moved);
    if (order.empty()) order.push_back(largest);
    BentBody& body = bodies.emplace_back();
    body.hinges = spread(order, links, hung);
    for (const Index chunk : order) body.chunks.push_back(std::move(chunks[chunk]));
  }
  return bodies;
}

void carry_body(Tracks& tracks, const Fracture& fracture, const BentBody& body, int start,
                std::span<const Pose> path, std::span<const double> bent) {
  std::vector<std::vector<Pose>> paths{{path.begin(), path.end()}};
  for (std::size_t i = 1; i < body.chunks.size(); ++i) {
    const RigidChunk& chunk = body.chunks[i];
    paths.emplace_back(path.size(), chunk.pose_at(tracks, start));
    const auto& [parent, hinge] = body.hinges[i];
    if (parent == no_index) continue;

    // The bend as the parent sees it: a turn about the hinge, and a slip.
    const Vec3& middle = body.chunks[parent].centre;
    const Pose own = paths[i].front();
    const Pose held = paths[parent].front();
    const Quat back = inverse(held.rotation);
    const Vec3 turn = rotation_vector(back * own.rotation);
    const Vec3 slip = rotate(back, place(own, chunk.centre, hinge) - place(held, middle, hinge));
    for (std::size_t step = 1; step < path.size(); ++step) {
      const Pose& now = paths[parent][step];
      if (bent[step] == 1 && now == held) continue;
      const Quat left = rotation_by(turn * bent[step]);
      const Vec3 centre = hinge + slip * bent[step] + rotate(left, chunk.centre - hinge);
      paths[i][step] = bent[step] == 0 && now == Pose{middle, {}}
                           ? Pose{chunk.centre, {}}
                           : Pose{place(now, middle, centre), normalized(now.rotation * left)};
    }
  }
  follow_paths(tracks, fracture, body.chunks, start, paths);
}

}  // namespace shatter
