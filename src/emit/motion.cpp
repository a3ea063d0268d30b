#include "emit/motion.h"

#include "base/json.h"
#include "base/number_text.h"
#include "base/parallel.h"
#include "emit/shard_name.h"
#include "geometry/convex_hull.h"

namespace shatter {
namespace {

Value prop_entry(const Prop& prop) {
  constexpr std::array shapes{"sphere", "box", "plane", "mesh"};
  Value entry = Value::table({{"shape", shapes[static_cast<std::size_t>(prop.shape)]}});
  if (prop.shape == PropShape::sphere) {
    entry["radius"] = prop.radius;
  } else if (prop.shape == PropShape::plane) {
    entry["normal"] = prop.normal;
  } else {
    entry["size"] = prop.size;
  }
  if (!prop.hull.triangles.empty()) {
    for (const Vec3& position : prop.hull.positions)
      entry["hull"]["positions"].push_back(to_float(position));
    entry["hull"]["triangles"] = prop.hull.triangles;
  }
  Value positions = Value::list();
  Value rotations = Value::list();
  for (const Pose& pose : prop.path) {
    const Vec3f axis = to_float(Vec3{pose.rotation.x, pose.rotation.y, pose.rotation.z});
    positions.push_back(to_float(pose.position));
    rotations.push_back(Value::list({axis.x, axis.y, axis.z, static_cast<float>(pose.rotation.w)}));
  }
  entry["first_frame"] = prop.first_frame;
  entry["positions"] = std::move(positions);
  entry["rotations"] = std::move(rotations);
  return entry;
}

/// An event on the frame that two clips share belongs to the one that starts there.
void add_clip_time(Value& event, double time, const Tracks& tracks) {
  for (const ClipRange& clip : tracks.clips) {
    const double frames = time * tracks.fps - clip.first_frame;
    if (frames < -frame_slack) return;
    event["clip"] = clip.name;
    event["clip_time"] = static_cast<float>(frames < frame_slack ? 0 : frames / tracks.fps);
  }
}

}  // namespace

void add_motion(Value& manifest, const Motion& motion) {
  for (const ClipRange& clip : motion.tracks.clips) {
    manifest["clips"].push_back(Value::table({{"name", clip.name},
                                              {"first_frame", clip.first_frame},
                                              {"last_frame", clip.last_frame},
                                              {"loop", clip.loop}}));
  }
  manifest["unsettled"] = motion.stragglers.size();
  if (motion.soundness) {
    manifest["max_penetration"] = motion.soundness->max_penetration;
    manifest["lost"] = motion.soundness->lost;
  }
  manifest["stragglers"] = motion.stragglers;
  for (const Prop& ball : motion.projectiles) manifest["projectiles"].push_back(prop_entry(ball));
  for (const Prop& prop : motion.colliders) manifest["colliders"].push_back(prop_entry(prop));
}

std::string events_json(const Motion& motion) {
  Value events = Value::list();
  for (const Event& event : motion.events) {
    events.push_back(Value::table({{"type", event.type == EventType::impact ? "impact" : "break"},
                                   {"time", static_cast<float>(event.time)},
                                   {"at", to_float(event.at)},
                                   {"impulse", static_cast<float>(event.impulse)},
                                   {"speed", static_cast<float>(event.speed)},
                                   {"shards", event.shards}}));
    add_clip_time(events.items().back(), event.time, motion.tracks);
  }
  return to_json(Value::table({{"format_version", 1}, {"events", std::move(events)}}));
}

ShardHulls limited_hulls(ShardHulls hulls, int max_vertices) {
  parallel_for(hulls.size(), [&](std::size_t shard) {
    for (Surface& hull : hulls[shard]) {
      if (hull.positions.size() <= static_cast<std::size_t>(max_vertices)) continue;
      hull = convex_hull(hull.positions, 1e-4, static_cast<Index>(max_vertices));
    }
  });
  return hulls;
}

std::string hulls_obj(const ShardHulls& hulls, const Tracks& tracks, int frame) {
  std::string text;
  std::size_t first_vertex = 1;
  for (Index shard = 0; shard < hulls.size(); ++shard) {
    const double scale = tracks.scales.empty() ? 1 : tracks.scales[tracks.slot(frame, shard)];
    const Vec3& pivot = tracks.pose(0, shard).position;
    for (std::size_t k = 0; k < hulls[shard].size() && scale > 0; ++k) {
      const Surface& hull = hulls[shard][k];
      text += fmt::format("o {}_hull_{}\n", shard_name(shard, tracks.shard_count), k);
      for (const Vec3& at_rest : hull.positions) {
        const Vec3f at =
            to_float(place(tracks.pose(frame, shard), pivot, lerp(pivot, at_rest, scale)));
        text += 'v';
        for (const float coordinate : {at.x, at.y, at.z}) append_number(text += ' ', coordinate);
        text += '\n';
      }
      for (const Triangle& triangle : hull.triangles) {
        text += 'f';
        for (const Index corner : triangle) append_number(text += ' ', first_vertex + corner);
        text += '\n';
      }
      first_vertex += hull.positions.size();
    }
  }
  return text;
}

}  // namespace shatter
