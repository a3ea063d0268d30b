#include "physics/recording.h"

#include <algorithm>

#include "base/fail.h"
#include "base/parallel.h"

namespace shatter {

void Recording::record() {
  takes_.resize(world_->bodies().size());
  for (Index index = 0; index < takes_.size(); ++index) {
    if (chunks_->shards_of(index).empty()) continue;
    const RigidBody& body = world_->body(index);
    Take& take = takes_[index];
    if (take.poses.empty()) {
      take.first_frame = frame_count_;
    } else if (take.poses.back() == body.pose) {
      continue;
    } else {
      take.poses.resize(frame_count_ - take.first_frame, Pose(take.poses.back()));
    }
    if (!is_finite(body.pose.position)) {
      fail(ErrorKind::request,
           "the simulation ran away at frame {}: its speeds, masses or sizes are too far apart",
           frame_count_);
    }
    take.poses.push_back(body.pose);
    if (body.pose != Pose{body.pivot, {}}) last_motion_ = frame_count_;
  }
  ++frame_count_;
}

// A body is led by the leader of its largest piece, so most shards change owner seldom.
std::vector<Index> Recording::leaders() const {
  std::vector<Index> leaders(takes_.size(), no_index);
  std::vector<double> masses(takes_.size()), heaviest(takes_.size(), -1);
  const auto offer = [&](Index body, Index leader, double mass) {
    masses[body] += mass;
    if (mass <= heaviest[body]) return;
    heaviest[body] = mass;
    leaders[body] = leader;
  };
  for (Index shard = 0; shard < chunks_->shard_count(); ++shard) {
    offer(chunks_->body_of(shard), shard, chunks_->graph().mass_of(shard));
  }
  for (Index body = count_of(takes_); body-- > 0;) {
    if (leaders[body] == no_index || chunks_->parent_of(body) == no_index) continue;
    offer(chunks_->parent_of(body), leaders[body], masses[body]);
  }
  return leaders;
}

int Recording::first_motion(const Tracks& tracks, Index shard) const {
  int frame = 1;
  while (frame < tracks.frame_count && tracks.pose(frame, shard) == tracks.pose(0, shard)) ++frame;
  return frame;
}

Tracks Recording::tracks(int frames) const {
  Tracks tracks{.frame_count = frames, .shard_count = chunks_->shard_count()};
  const std::vector<Index> leader_of = leaders();
  const auto first_body = [&](Index shard) {
    Index body = chunks_->body_of(shard);
    while (chunks_->parent_of(body) != no_index) body = chunks_->parent_of(body);
    return body;
  };
  bool has_chunks = false;
  for (Index shard = 0; shard < tracks.shard_count; ++shard) {
    has_chunks = has_chunks || leader_of[first_body(shard)] != shard;
  }
  tracks.poses.resize(tracks.slot(frames, 0));
  if (has_chunks) tracks.owners.resize(tracks.poses.size());

  std::vector<int> first_motions(tracks.shard_count);
  parallel_blocks(tracks.shard_count, 64, [&](std::size_t begin, std::size_t end) {
    std::vector<Index> bodies;
    for (std::size_t shard = begin; shard < end; ++shard) {
      bodies.push_back(chunks_->body_of(static_cast<Index>(shard)));
    }
    for (int frame = frames; frame-- > 0;) {
      for (auto shard = static_cast<Index>(begin); shard < end; ++shard) {
        Index& body = bodies[shard - begin];
        while (takes_[body].poses.empty() || takes_[body].first_frame > frame) {
          body = chunks_->parent_of(body);
        }
        const Take& take = takes_[body];
        const Pose& pose =
            take.poses[std::min<std::size_t>(frame - take.first_frame, take.poses.size() - 1)];
        const std::size_t slot = tracks.slot(frame, shard);
        tracks.poses[slot] = pose_of_part(pose, world_->body(body).pivot, chunks_->pivot_of(shard));
        if (has_chunks) tracks.owners[slot] = leader_of[body];
      }
    }
    for (auto shard = static_cast<Index>(begin); shard < end; ++shard) {
      first_motions[shard] = first_motion(tracks, shard);
    }
  });

  for (const BondGraph::Link& link : chunks_->graph().links()) {
    const int parted = std::min(first_motions[link.shards[0]], first_motions[link.shards[1]]);
    tracks.break_frames.push_back(std::min(link.broken_at == 0 ? parted : link.broken_at, frames));
  }
  const std::vector<BondGraph::Link>& links = chunks_->graph().links();
  if (std::ranges::any_of(links, [&](const auto& link) { return link.yielded_at < frames; })) {
    for (const auto& link : links) tracks.yield_frames.push_back(std::min(link.yielded_at, frames));
  }
  return tracks;
}

}  // namespace shatter
