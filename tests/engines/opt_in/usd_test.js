// --emit usd, as OpenUSD reads it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { maps, writeRing } from "../support/assets.js";
import { readGlb, verticesOf } from "../support/glb.js";
import * as model from "../support/model.js";
import { run, scratch, shatter, sourceRoot } from "../support/programs.js";

const { distance, simulationOf } = model;
const emit = ["--emit", "usd,transforms"];
const tool = (name) => join(process.env.OPENUSD, "bin", name);

/** The stage, once usdchecker has passed it without a warning. */
function open(bake) {
  assert.match(run(tool("usdchecker"), "--strict", bake.path("usd")), /Success!/);
  const out = join(scratch, "stage.json");
  run(tool("python"), join(sourceRoot, "tests/engines/opt_in/usd_stage.py"), bake.path("usd"), out);
  return JSON.parse(readFileSync(out, "utf8"));
}

/** The transforms have no scales, so those are the stage's own. */
function assertFollows(bake, stage) {
  const { tolerance, frame_count: frameCount, shard_count: shardCount, fps } = bake.manifest;
  const simulation = simulationOf(bake);
  assert.deepEqual([stage.fps, stage.meshes.length], [fps, shardCount]);
  for (const { shard, rest, frames, scales } of stage.meshes) {
    assert.equal(frames.length, frameCount);
    for (const [frame, points] of frames.entries()) {
      const expected = rest.map((point) => simulation.place(frame, shard, point, scales[frame]));
      const errors = points.map((point, i) => distance(point, expected[i]));
      assert.ok(Math.max(...errors) <= tolerance, `off by ${Math.max(...errors)} at ${frame}`);
    }
  }
}

describe("OpenUSD", () => {
  it("poses every shard within the tolerance at every frame", () => {
    const bake = model.bakeStep(...emit, "--tolerance", 0.0005);
    assertFollows(bake, open(bake));
  });

  it("finds the corners, UVs, normals and materials of the shards' OBJ", () => {
    const corners = model.readObj(model.fractured().text("obj"));
    const { meshes } = open(model.bakeStep(...emit));
    assert.equal(meshes.flatMap((mesh) => mesh.corners).length, corners.length);
    for (const mesh of meshes) {
      for (const [i, point] of mesh.corners.entries()) {
        const isIt = (corner) =>
          corner.object === mesh.shard &&
          corner.material === mesh.materials[Math.floor(i / 3)] &&
          distance(corner.position, mesh.rest[point]) < 1e-5 &&
          distance(corner.uv, mesh.uvs[i]) < 1e-4 &&
          distance(corner.normal, mesh.normals[i]) < 1e-3;
        assert.ok(corners.some(isIt));
      }
    }
  });

  it("follows chunks that split and shrink, and hides what is gone", () => {
    const bake = model.bakeCrumbling("keyed", ...emit, "--set", "shrink.time=1");
    const stage = open(bake);
    assertFollows(bake, stage);
    for (const { scales, visible } of stage.meshes) {
      assert.ok(scales[24] > 0.99 && scales[36] === 0);
      assert.ok(visible.every((shown, frame) => shown === scales[frame] > 0));
    }
  });

  it("bends a bar as its final mesh is bent, with every seam closed", () => {
    const bake = model.bakeBent("--emit", "usd,glb,final");
    const { tolerance, max_error: error } = bake.manifest;
    const [rest, final] = ["glb", "final"].map((key) => verticesOf(readGlb(bake.bytes(key))));
    const points = open(bake).meshes.flatMap((mesh) =>
      mesh.rest.map((at, i) => ({ at, path: mesh.frames.map((frame) => frame[i]) })),
    );
    let shared = 0;
    for (const [i, { POSITION }] of rest.entries()) {
      const copies = points.filter(({ at }) => distance(at, POSITION) < 1e-6);
      shared += copies.length > 1;
      for (const { path } of copies) {
        assert.ok(distance(path.at(-1), final[i].POSITION) <= error + 0.2 * tolerance);
        assert.ok(path.every((at, frame) => distance(at, copies[0].path[frame]) < 0.4 * tolerance));
      }
    }
    assert.ok(shared > 50);
  });

  it("has every clip in one timeline", () => {
    const bake = model.bakeStaged(...emit);
    const stage = open(bake);
    assertFollows(bake, stage);
    for (const { name, first_frame, last_frame, loop } of bake.manifest.clips) {
      assert.deepEqual(stage.clips[name], { firstFrame: first_frame, lastFrame: last_frame, loop });
    }
  });

  it("finds each map, in its colour space and on its input", () => {
    const turned = { extensions: { KHR_texture_transform: { rotation: Math.PI / 2 } } };
    const ring = writeRing("9 rings @ é", {
      name: 'a "ring"',
      pbrMetallicRoughness: {
        baseColorFactor: [0.5, 1, 1, 1],
        baseColorTexture: { ...maps.color, ...turned },
        roughnessFactor: 0.25,
        metallicRoughnessTexture: maps.data,
      },
      normalTexture: maps.normal,
      occlusionTexture: maps.data,
      alphaMode: "MASK",
      extensions: { KHR_materials_sheen: {} },
    });
    const bake = shatter("bake", ring, "--shards", 3, "--frames", 2, ...emit);
    const inputs = open(bake).materials.a__ring_;
    const summary = (name) => [inputs[name].output, inputs[name].sourceColorSpace];
    assert.deepEqual(["diffuseColor", "opacity", "roughness", "metallic", "normal"].map(summary), [
      ["rgb", "sRGB"],
      ["a", "sRGB"],
      ["g", "raw"],
      ["b", "raw"],
      ["rgb", "raw"],
    ]);
    assert.deepEqual(inputs.diffuseColor.scale, [0.5, 1, 1, 1]);
    assert.deepEqual([inputs.diffuseColor.st.rotation, inputs.opacityThreshold], [90, 0.5]);
    assert.equal(inputs.roughness.scale[1], 0.25);
    assert.ok(existsSync(inputs.normal.file) && inputs.occlusion.file === inputs.metallic.file);
    assert.match(bake.manifest.warnings.join(), /usda cannot hold .*KHR_materials_sheen/);
  });
});
