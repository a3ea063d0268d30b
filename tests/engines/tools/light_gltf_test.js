// The GLBs that hold levels of detail, compressed meshes and the last frame.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import validator from "gltf-validator";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";

import { maps, writeRing } from "../support/assets.js";
import { readGlb, unpack, verticesOf } from "../support/glb.js";
import { bakeCrumbling, bakeStep, distance, simulationOf, vaseLevels, writeStep } from "../support/model.js";
import { shatter } from "../support/programs.js";

async function assertValid(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  assert.deepEqual(issues.messages.filter(({ severity }) => severity <= 1), []);
}

/** An accessor's numbers, through meshoptimizer's own decoder. */
function decoded(bytes, gltf, accessor) {
  const { bufferView, componentType } = gltf.accessors[accessor];
  const packing = gltf.bufferViews[bufferView].extensions.EXT_meshopt_compression;
  const { byteOffset, byteLength, count, byteStride, mode, filter } = packing;
  const source = bytes.subarray(28 + bytes.readUInt32LE(12) + byteOffset).subarray(0, byteLength);
  const target = new Uint8Array(count * byteStride);
  MeshoptDecoder.decodeGltfBuffer(target, count, byteStride, source, mode, filter);
  return new { 5120: Int8Array, 5123: Uint16Array, 5126: Float32Array }[componentType](target.buffer);
}

describe("A GLB with levels of detail", () => {
  it("has only the main mesh in its scene, and the others in MSFT_lod", async () => {
    const gltf = readGlb(vaseLevels().bytes("glb"));
    assert.deepEqual(gltf.scenes[0].nodes, [0]);
    const triangles = (node) =>
      gltf.meshes[gltf.nodes[node].mesh].primitives.reduce(
        (sum, { indices }) => sum + gltf.accessors[indices].count / 3,
        0,
      );
    assert.deepEqual(
      gltf.nodes[0].extensions.MSFT_lod.ids.map(triangles),
      vaseLevels().manifest.lods.map((level) => level.triangle_count),
    );
    for (const key of ["glb", "lod2_glb", "meshopt", "final"]) await assertValid(vaseLevels().bytes(key));
  });
});

describe("The compressed GLB", () => {
  it("is under a third of the size", () => {
    assert.ok(vaseLevels().bytes("meshopt").length < vaseLevels().bytes("glb").length / 3);
  });

  it("keeps the lookups and images exactly, and the rest nearly", async () => {
    await MeshoptDecoder.ready;
    const flags = ["--shards", 9, "--frames", 2, "--set", "output.hide_cracks=true"];
    const bake = shatter("bake", writeStep("ridged", "norm quarters.png"), ...flags, "--emit", "glb,meshopt");
    const [plain, bytes] = [readGlb(bake.bytes("glb")), bake.bytes("meshopt")];
    const small = readGlb(bytes);
    await assertValid(bytes);
    assert.deepEqual(small.view(small.images[0].bufferView), plain.view(plain.images[0].bufferView));

    const allowed = { POSITION: bake.manifest.tolerance / 20, TEXCOORD_0: 5e-5, NORMAL: 0.02, TANGENT: 0.02 };
    for (const { attributes, indices } of plain.meshes[0].primitives) {
      for (const [name, accessor] of Object.entries(attributes)) {
        const numbers = decoded(bytes, small, accessor);
        const [width, scale] = numbers instanceof Int8Array ? [4, 127] : [null, 1];
        for (const [i, item] of plain.items(accessor).entries()) {
          const found = item.map((_, k) => numbers[i * (width ?? item.length) + k] / scale);
          assert.ok(distance(found, item) <= (allowed[name] ?? 0), `${name}: ${found} for ${item}`);
        }
      }
      assert.deepEqual(
        Array.from(decoded(bytes, small, indices)).sort(),
        plain.items(indices).flat().sort(),
      );
    }
  });

  it("keeps UVs that a texture transform stretches", async () => {
    await MeshoptDecoder.ready;
    const stretch = 256;
    const baseColorTexture = { ...maps.color, extensions: { KHR_texture_transform: { scale: [stretch, stretch] } } };
    const path = writeRing("small_uvs", { pbrMetallicRoughness: { baseColorTexture } }, (ring) => {
      ring.primitive.attributes.TEXCOORD_0 = ring.perVertex(({ uv }) => uv.map((x) => x / stretch));
    });
    const bake = shatter("bake", path, "--shards", 4, "--frames", 2, "--emit", "glb,meshopt");
    const [plain, bytes] = [readGlb(bake.bytes("glb")), bake.bytes("meshopt")];
    const painted = ({ material }) => plain.materials[material].pbrMetallicRoughness.baseColorTexture;
    const accessor = plain.meshes[0].primitives.find(painted).attributes.TEXCOORD_0;
    const numbers = decoded(bytes, readGlb(bytes), accessor);
    for (const [i, exact] of plain.items(accessor).flat().entries())
      assert.ok(Math.abs(numbers[i] - exact) * stretch < 2e-4, `${numbers[i]} for ${exact}`);
  });
});

describe("The final GLB", () => {
  it("has each vertex where the simulation leaves it", () => {
    const bake = bakeStep("--emit", "glb,final,transforms");
    const simulation = simulationOf(bake);
    const posed = verticesOf(readGlb(bake.bytes("final")));
    for (const [i, rest] of verticesOf(readGlb(bake.bytes("glb"))).entries()) {
      const shard = unpack(rest.TEXCOORD_1);
      const gap = distance(posed[i].POSITION, simulation.place(89, shard, rest.POSITION));
      assert.ok(gap <= bake.manifest.max_error + 1e-5);
      assert.ok(distance(posed[i].NORMAL, simulation.turn(89, shard, rest.NORMAL)) < 0.02);
      assert.deepEqual(posed[i].TEXCOORD_0, rest.TEXCOORD_0);
    }
  });

  it("is empty, with a warning, when every shard has shrunk away", async () => {
    const bake = bakeCrumbling("dense", "--frames", 200, "--emit", "final");
    assert.match(bake.manifest.warnings.join(), /final mesh is empty/);
    await assertValid(bake.bytes("final"));
  });
});
