// Explodes convex shards with Jolt, and prints the time and the height of the pile as JSON.
//
//   node jolt.mjs SHARDS
//
// SHARDS is what `plain_bullet start` prints. As with plain Bullet, hulls have no margin and a frame
// has four steps. This is Jolt's WebAssembly build, on one thread.

import { readFileSync } from 'node:fs';
import loadJolt from 'jolt-physics';

/** @typedef {[number, number, number]} Point */
/** @typedef {{ centre: Point, velocity: Point, spin: Point, volume: number, points: Point[] }} Shard */
/** @type {{ frames: number, ground: number, friction: number, restitution: number, shards: Shard[] }} */
const scene = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const Jolt = await loadJolt();

function makeWorld() {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

const started = performance.now();
const world = makeWorld();
const system = world.GetPhysicsSystem();
const bodies = system.GetBodyInterface();

// Its default lets bodies sink 2 cm into each other, which is a fifth of a shard here.
const tuning = system.GetPhysicsSettings();
tuning.mPenetrationSlop = 0.001;
system.SetPhysicsSettings(tuning);

/**
 * @param {InstanceType<typeof Jolt.ShapeSettings>} shape
 * @param {Point} at
 * @param {number} motion
 */
function addBody(shape, at, motion) {
  const settings = new Jolt.BodyCreationSettings(
    shape.Create().Get(), new Jolt.RVec3(...at), Jolt.Quat.prototype.sIdentity(), motion, 0);
  settings.mFriction = scene.friction;
  settings.mRestitution = scene.restitution;
  settings.mLinearDamping = settings.mAngularDamping = 0;
  const body = bodies.CreateBody(settings);
  bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
  return body;
}

addBody(new Jolt.PlaneShapeSettings(new Jolt.Plane(new Jolt.Vec3(0, 1, 0), 0)), [0, scene.ground, 0],
  Jolt.EMotionType_Static);
const shards = scene.shards.map((shard) => {
  const hull = new Jolt.ConvexHullShapeSettings();
  hull.mMaxConvexRadius = 0;
  for (const point of shard.points) hull.mPoints.push_back(new Jolt.Vec3(...point));
  const body = addBody(hull, shard.centre, Jolt.EMotionType_Dynamic);
  body.SetLinearVelocityClamped(new Jolt.Vec3(...shard.velocity));
  body.SetAngularVelocityClamped(new Jolt.Vec3(...shard.spin));
  return body;
});
system.OptimizeBroadPhase();
for (let frame = 1; frame < scene.frames; frame += 1) world.Step(1 / 60, 4);
const seconds = (performance.now() - started) / 1000;

let moment = 0;
let volume = 0;
scene.shards.forEach((shard, i) => {
  moment += shard.volume * (shards[i].GetCenterOfMassPosition().GetY() - scene.ground);
  volume += shard.volume;
});
console.log(JSON.stringify({ seconds, pile_height: moment / volume }));
