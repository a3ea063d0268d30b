// Explodes a mesh with plain Bullet, or with shatter's own simulation, from the same shards and the
// same starting velocities. Prints the time, and measures of the rubble, as JSON. `start`
// prints those shards and velocities instead, for other engines.
//
//     plain_bullet plain|shatter|start MESH SHARDS FRAMES SPEED [SEED [LOOSE_FRICTION]]

#include <btBulletDynamicsCommon.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <deque>

#include "../physics/measures.h"
#include "base/parallel.h"
#include "jobs/load/load_model.h"
#include "physics/bullet/bullet_math.h"
#include "physics/forces/blast.h"
#include "pipeline/break_up.h"
#include "pipeline/simulate.h"
#include "recipe/load_recipe.h"

namespace shatter {
namespace {

std::vector<Kick> starting_kicks(const Fracture& fracture, const Recipe& recipe) {
  std::vector<BlastTarget> targets;
  for (const Shard& shard : fracture.shards) {
    targets.push_back({shard.mass.centre, bounds_of(shard.piece.surface.positions).size()});
  }
  const ForceOptions force = scaled_to_model(recipe.simulation.forces[0], model_facts(fracture),
                                             {0, 1, 0}, length(recipe.simulation.gravity));
  return Blast(force, targets, {0, 1, 0}, force_random(recipe.seed, 0)).kicks();
}

/// btConvexHullShape with no margin, a static plane, 4 substeps and 10 iterations.
Tracks plain_tracks(const Fracture& fracture, const Recipe& recipe) {
  const Substance& substance = recipe.material.part.substance;
  Tracks tracks{.frame_count = recipe.simulation.frames,
                .shard_count = count_of(fracture.shards),
                .ground = model_facts(fracture).bounds.min.y};
  btStaticPlaneShape plane({0, 1, 0}, to_bullet(tracks.ground.value_or(0)));
  std::deque<btConvexHullShape> shapes;
  std::deque<btRigidBody> bodies;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity(to_bullet(recipe.simulation.gravity));

  const std::vector<Kick> kicks = starting_kicks(fracture, recipe);
  for (const Shard& shard : fracture.shards) {
    btConvexHullShape& shape = shapes.emplace_back();
    shape.setMargin(0);
    for (const Vec3& point : shard.piece.surface.positions) {
      shape.addPoint(to_bullet(point - shard.mass.centre), false);
    }
    shape.recalcLocalAabb();
    const btScalar mass = to_bullet(shard.mass.volume * substance.density);
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody& body = bodies.emplace_back(mass, nullptr, &shape, inertia);
    body.setCenterOfMassTransform(
        btTransform(btMatrix3x3::getIdentity(), to_bullet(shard.mass.centre)));
    body.setLinearVelocity(to_bullet(kicks[bodies.size() - 1].velocity));
    body.setAngularVelocity(to_bullet(kicks[bodies.size() - 1].spin));
  }
  bodies.emplace_back(0, nullptr, &plane);
  for (btRigidBody& body : bodies) {
    // Bullet multiplies the values of the two bodies.
    body.setFriction(to_bullet(std::sqrt(substance.friction)));
    body.setRestitution(to_bullet(std::sqrt(substance.restitution)));
    world.addRigidBody(&body);
  }

  for (int frame = 0; frame < tracks.frame_count; ++frame) {
    for (int step = 0; step < 4 && frame > 0; ++step) world.stepSimulation(1.0F / 240, 0);
    for (Index i = 0; i < tracks.shard_count; ++i) {
      const btTransform& place = bodies[i].getWorldTransform();
      tracks.poses.push_back({from_bullet(place.getOrigin()), from_bullet(place.getBasis())});
    }
  }
  return tracks;
}

void print_start(const Fracture& fracture, const Recipe& recipe) {
  const auto text = [](const Vec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); };
  const std::vector<Kick> kicks = starting_kicks(fracture, recipe);
  std::vector<std::string> shards;
  for (const Shard& shard : fracture.shards) {
    std::vector<std::string> points;
    for (const Vec3& point : shard.piece.surface.positions)
      points.push_back(text(point - shard.mass.centre));
    const Kick& kick = kicks[shards.size()];
    shards.push_back(
        fmt::format(R"({{"centre": {}, "velocity": {}, "spin": {}, "volume": {}, "points": [{}]}})",
                    text(shard.mass.centre), text(kick.velocity), text(kick.spin),
                    shard.mass.volume, fmt::join(points, ", ")));
  }
  const Substance& substance = recipe.material.part.substance;
  fmt::print(R"({{"frames": {}, "ground": {}, "friction": {}, "restitution": {}, "shards": [{}]}})",
             recipe.simulation.frames, model_facts(fracture).bounds.min.y, substance.friction,
             substance.restitution, fmt::join(shards, ", "));
}

void measure(const std::vector<std::string>& words) {
  Recipe recipe =
      parse_recipe(fmt::format("seed = {}\n[[fracture]]\nshards = {}\n[simulation]\nframes = {}\n"
                               "[[force]]\ntype = \"explosion\"\nspeed = {}\n",
                               words.size() > 5 ? words[5] : "1", words[2], words[3], words[4]));
  InputFiles files;
  Warnings warnings;
  const auto shared =
      std::make_shared<const Fracture>(break_up(load_model(files, words[1], {}, {}, warnings).solid,
                                                recipe.fracture, {.seed = recipe.seed}, warnings));
  const Fracture& fracture = *shared;
  if (words[0] == "start") return print_start(fracture, recipe);
  if (words.size() > 6) recipe.simulation.loose_friction = std::stod(words[6]);

  const auto start = std::chrono::steady_clock::now();
  const Tracks tracks = words[0] == "plain" ? plain_tracks(fracture, recipe)
                                            : simulate(shared, {recipe.simulation},
                                                       {.seed = recipe.seed}, {}, warnings)
                                                  .motion.tracks;
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  const int last = tracks.frame_count - 1;
  std::vector<double> heights;
  for (Index i = 0; i < tracks.shard_count; ++i) heights.push_back(tracks.pose(last, i).position.y);
  std::ranges::sort(heights);
  int moving = 0;
  for (Index i = 0; i < tracks.shard_count; ++i) {
    moving += tracks.pose(last, i) != tracks.pose(std::max(last - 1, 0), i) ? 1 : 0;
  }
  fmt::print(
      "{{\"seconds\": {:.4f}, \"pile_height\": {:.4g}, \"pile_top\": {:.4g}, \"scatter\": {:.4g}, "
      "\"dip\": {:.3g}, "
      "\"overlap\": {:.3g}, \"moving\": {}}}\n",
      seconds.count(),
      testing::centre_of_mass(fracture, tracks, last).y - tracks.ground.value_or(0),
      heights[heights.size() * 95 / 100] - tracks.ground.value_or(0),
      testing::scatter(fracture, tracks, last), testing::deepest_dip(fracture, tracks),
      testing::overlap_share(fracture, tracks, last), moving);
}

}  // namespace
}  // namespace shatter

int main(int count, char** arguments) try {
  if (count < 6) {
    fmt::print(stderr,
               "usage: plain_bullet plain|shatter|start MESH SHARDS FRAMES SPEED [SEED [SHARE]]\n");
    return 2;
  }
  shatter::with_threads(1, [&] { shatter::measure({arguments + 1, arguments + count}); });
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
