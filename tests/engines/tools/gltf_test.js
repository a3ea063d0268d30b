import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import validator from "gltf-validator";

import { assertPlaysInBlender } from "../support/blender.js";
import { readGlb, unpack, verticesOf } from "../support/glb.js";
import {
  add,
  bakeStep,
  dense,
  distance,
  fractured,
  readObj,
  saggingBar,
  step,
  writeStep,
} from "../support/model.js";
import { scratch, shatter, write } from "../support/programs.js";

async function assertValid(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity <= 1),
    [],
  );
}

/** Validates all three kinds of GLB, and returns the merged one. */
async function assertAllValid(input, ...flags) {
  const bake = shatter(
    "bake",
    input,
    "--shards",
    6,
    "--frames",
    20,
    "--emit",
    "glb,skinned",
    ...flags,
  );
  await assertValid(bake.bytes("glb"));
  await assertValid(bake.bytes("skinned"));
  await assertValid(shatter("fracture", input, "--shards", 6, "--emit", "glb").bytes("glb"));
  return { gltf: readGlb(bake.bytes("glb")), warnings: bake.manifest.warnings };
}

const tetrahedronFaces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

describe("Khronos's validator finds no fault with", () => {
  it("a textured model whose PNG has a gamma chunk", () => assertAllValid(step()));
  it("hidden cracks", () => assertAllValid(step(), "--set", "output.hide_cracks=true"));
  it("a bar that bends", async () => {
    for (const key of ["glb", "skinned", "final"]) await assertValid(saggingBar().bytes(key));
  });
  it("a bake of one frame", () => assertAllValid(step(), "--set", "simulation.frames=1"));
  it("a bake in which nothing moves", () =>
    assertAllValid(step(), "--explode", 0, "--gravity", "0,0,0"));

  it("a normal map, which gets tangents along U", async () => {
    const { gltf } = await assertAllValid(writeStep("bumpy", "norm quarters.png\nKe 3 0 0"));
    const painted = verticesOf(gltf).filter(({ material }) => material === "painted");
    assert.ok(painted.length > 0);
    for (const { TANGENT, NORMAL } of painted) {
      // U grows along X and V along Y, so the map is mirrored on the face that looks along -Z.
      assert.ok(distance(TANGENT, [1, 0, 0, Math.sign(NORMAL[2])]) < 1e-4);
    }
  });

  it("a texture that was a PPM", async () => {
    write("glow.ppm", Buffer.from("P6 1 1 255\n\x10\x20\x30", "latin1"));
    const { gltf } = await assertAllValid(writeStep("glowing", "map_Ke glow.ppm"));
    assert.deepEqual(
      gltf.images.map((image) => image.mimeType),
      ["image/png", "image/png"],
    );
  });

  it("a damaged texture, which is left out with a warning", async () => {
    write("torn.png", readFileSync(join(scratch, "quarters.png")).subarray(0, 60));
    const { gltf, warnings } = await assertAllValid(writeStep("torn", "map_Ke torn.png"));
    assert.equal(gltf.images.length, 1);
    assert.equal(warnings.filter((warning) => warning.includes("torn.png")).length, 1);
  });

  it("vertex colours", async () => {
    const corners = "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nv 0 0 1 1 0 0\n";
    const { gltf } = await assertAllValid(write("red.obj", corners + tetrahedronFaces));
    const outer = verticesOf(gltf).find(({ material }) => material !== "interior");
    assert.deepEqual(outer.COLOR_0, [65535, 0, 0, 65535]);
  });

  it("a name that looks like code, which is kept", async () => {
    const name = "a\"b'<c>`*é";
    assert.equal((await assertAllValid(step(), "--name", name)).gltf.nodes[0].name, name);
  });
});

describe("The merged GLB", () => {
  it("has one mesh, with one primitive for each material", () => {
    const { meshes, materials } = readGlb(dense().bytes("glb"));
    const names = meshes.map(({ primitives }) =>
      primitives.map(({ material }) => materials[material].name),
    );
    assert.deepEqual(
      names.map((list) => list.toSorted()),
      [["interior", "painted", "plain"]],
    );
  });

  it("has each vertex of the shard OBJ, with its UV and its shard", () => {
    const vertices = verticesOf(readGlb(dense().bytes("glb")));
    for (const { position, uv, object } of readObj(fractured().text("obj"))) {
      const expected = [...position, uv[0], 1 - uv[1], object];
      assert.ok(
        vertices.some(
          (v) => distance([...v.POSITION, ...v.TEXCOORD_0, unpack(v.TEXCOORD_1)], expected) < 1e-6,
        ),
      );
    }
  });
});

it("The fracture's GLB has a node for each shard, at its centre of mass", () => {
  const gltf = readGlb(fractured().bytes("glb"));
  const corners = readObj(fractured().text("obj"));
  const nodes = gltf.nodes[gltf.scenes[0].nodes[0]].children.map((node) => gltf.nodes[node]);
  assert.equal(nodes.length, fractured().manifest.shard_count);
  for (const [shard, { pivot, volume }] of fractured().manifest.shards.entries()) {
    const { translation, extras, mesh } = nodes[shard];
    assert.ok(distance(translation, pivot) < 1e-6);
    assert.ok(Math.abs(extras.volume / volume - 1) < 1e-6);
    for (const { POSITION } of verticesOf(gltf, mesh)) {
      assert.ok(
        corners.some(
          (c) => c.object === shard && distance(c.position, add(POSITION, translation)) < 1e-6,
        ),
      );
    }
  }
});

describe("The skinned GLB", () => {
  it("plays in Blender within the tolerance at every frame", () => {
    assertPlaysInBlender("blender");
  });

  it("shrinks its joints to nothing when the shards shrink away", async () => {
    const bytes = bakeStep(
      "--emit",
      "skinned",
      "--set",
      "shrink.time=1",
      "--set",
      "shrink.duration=1",
    ).bytes("skinned");
    await assertValid(bytes);
    const gltf = readGlb(bytes);
    const { channels, samplers } = gltf.animations[0];
    const scales = channels.filter(({ target }) => target.path === "scale");
    assert.equal(scales.length, gltf.skins[0].joints.length);
    for (const { sampler } of scales) {
      const sizes = gltf.items(samplers[sampler].output);
      assert.deepEqual(
        [sizes[0], sizes.at(-1)],
        [
          [1, 1, 1],
          [0, 0, 0],
        ],
      );
    }
  });

  it("lasts as long as the bake, with far fewer keys than frames", () => {
    const bake = shatter("bake", step(), "--shards", 14, "--frames", 600, "--emit", "skinned");
    const gltf = readGlb(bake.bytes("skinned"));
    const times = gltf.animations[0].samplers.map(({ input }) => gltf.accessors[input]);
    assert.equal(Math.max(...times.map(({ max }) => max[0])), Math.fround(599 / 60));
    assert.ok(times.reduce((sum, { count }) => sum + count, 0) < (2 * 14 * 600) / 4);
  });
});

it("The skinned GLB gives every copy of a bent seam the same joints and weights", () => {
  const skins = new Map();
  for (const vertex of verticesOf(readGlb(saggingBar().bytes("skinned")))) {
    const { POSITION, JOINTS_0, WEIGHTS_0 } = vertex;
    assert.equal(WEIGHTS_0.reduce((sum, weight) => sum + weight), 255);
    skins.set(`${POSITION}`, [...(skins.get(`${POSITION}`) ?? []), [JOINTS_0, WEIGHTS_0]]);
  }
  const blended = [...skins.values()].filter((copies) => copies.some(([, weights]) => weights[1] > 0));
  assert.ok(blended.length >= 12);
  for (const copies of blended) for (const copy of copies) assert.deepEqual(copy, copies[0]);
});
