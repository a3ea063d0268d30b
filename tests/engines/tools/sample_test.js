// `shatter sample`, with its files read back by three.js's loaders and by the formats' own rules.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";

import { add, distance, readCsv, readObj, step } from "../support/model.js";
import { once, shatter, write } from "../support/programs.js";

const arrayBufferOf = (bytes) => new Uint8Array(bytes).buffer;
const scaled = (v, factor) => v.map((value) => value * factor);
const blend = ({ b1, b2 }, [a, b, c]) =>
  [scaled(a, 1 - b1 - b2), scaled(b, b1), scaled(c, b2)].reduce(add);
const positionOf = ({ x, y, z }) => [x, y, z];

describe("The samples of a textured model of polygons", () => {
  const sampled = once(() =>
    shatter(
      "sample",
      step(),
      "--count",
      600,
      "--order-along",
      "0,1,0",
      "--formats",
      "csv,ply,bin,pcache",
    ),
  );
  const rows = once(() => readCsv(sampled().text("csv")));

  it("lie where their barycentrics say, on the triangulated mesh that comes with them", () => {
    const corners = readObj(sampled().text("obj"));
    assert.ok(sampled().text("csv").startsWith("triangle,b1,b2,x,y,z,"));
    assert.equal(rows().length, 600);
    for (const row of rows()) {
      const triangle = corners.slice(3 * row.triangle, 3 * row.triangle + 3);
      assert.ok(
        distance(
          blend(
            row,
            triangle.map((c) => c.position),
          ),
          positionOf(row),
        ) < 1e-6,
      );
      assert.ok(
        distance(
          blend(
            row,
            triangle.map((c) => c.uv),
          ),
          [row.u, row.v],
        ) < 1e-6,
      );
      assert.equal(row.distance, row.y);
    }
  });

  it("have the linear colour of their material or its texture", () => {
    const linear = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;
    const topLeft = rows().filter(({ nz, u, v }) => Math.abs(nz) > 0.9 && u < 0.5 && v > 0.5);
    const plain = rows().filter(({ nz }) => Math.abs(nz) < 0.5);
    assert.ok(topLeft.length > 10 && plain.length > 10);
    for (const { r, g, b } of topLeft)
      assert.ok(distance([r, g, b], [230, 40, 40].map(linear)) < 1e-6);
    for (const { r, g, b } of plain) assert.ok(distance([r, g, b], [0.1, 0.45, 0.5]) < 1e-6);
  });

  it("are the same in the buffer, read by the manifest's layout", () => {
    const { stride, fields } = sampled().manifest.layout;
    const bytes = sampled().bytes("bin");
    assert.equal(bytes.length, 600 * stride);
    for (const [i, row] of rows().entries()) {
      for (const { name, type, offset } of fields) {
        const stored = bytes[type === "uint32" ? "readUInt32LE" : "readFloatLE"](
          i * stride + offset,
        );
        assert.equal(stored + 0, Math.fround(row[name]));
      }
    }
  });

  it("are the same in the PLY", () => {
    const { attributes } = new PLYLoader().parse(arrayBufferOf(sampled().bytes("ply")));
    for (const [i, row] of rows().entries()) {
      const stored = (name) => new Vector3().fromBufferAttribute(attributes[name], i).toArray();
      assert.ok(distance(stored("position"), positionOf(row)) < 1e-6);
      assert.ok(distance(stored("normal"), [row.nx, row.ny, row.nz]) < 1e-6);
      assert.ok(distance(stored("uv").slice(0, 2), [row.u, row.v]) < 1e-6);
      assert.ok(distance(stored("color"), [row.r, row.g, row.b]) < 0.01);
    }
  });

  it("are mirrored in X in the point cache", () => {
    const bytes = sampled().bytes("pcache");
    const start = bytes.indexOf("end_header\n") + 11;
    const lines = bytes.subarray(0, start).toString().split("\n");
    assert.deepEqual(lines.slice(0, 3), ["pcache", "format binary 1.0", "elements 600"]);
    const names = lines.slice(3, -2).map((line) => line.replace("property float ", ""));
    const numbers = new Float32Array(arrayBufferOf(bytes.subarray(start)));
    assert.equal(numbers.length, 600 * names.length);
    for (const [i, row] of rows().entries()) {
      const wanted = ["position.x", "position.z", "normal.x", "color.g", "uv.y"];
      const stored = wanted.map((name) => numbers[i * names.length + names.indexOf(name)]);
      assert.ok(distance(stored, [-row.x, row.z, -row.nx, row.g, row.v]) < 1e-6);
    }
  });
});

/** A GLB of an upright strip of uneven triangles. Its skin lists the upper joint first. */
function skinnedStrip() {
  const heights = [0, 0.05, 0.6, 0.9, 1, 1.5, 2];
  const pull = (y) => Math.min(Math.max(y - 0.5, 0), 1);
  const lists = [
    [new Float32Array(heights.flatMap((y) => [0, y, 0, 0.25, y, 0])), "VEC3", 3, 5126],
    [new Uint16Array(heights.flatMap(() => [1, 0, 0, 0, 1, 0, 0, 0])), "VEC4", 4, 5123],
    [
      new Float32Array(heights.flatMap((y) => [0, 1].flatMap(() => [1 - pull(y), pull(y), 0, 0]))),
      "VEC4",
      4,
      5126,
    ],
    [
      new Uint32Array([3, 0, 5, 1, 4, 2].flatMap((i) => [0, 1, 2, 1, 3, 2].map((k) => 2 * i + k))),
      "SCALAR",
      1,
      5125,
    ],
    [
      new Float32Array([-1, 0].flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1])),
      "MAT4",
      16,
      5126,
    ],
  ];
  const binary = Buffer.concat(lists.map(([numbers]) => Buffer.from(numbers.buffer)));
  let end = 0;
  const gltf = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { mesh: 0, skin: 0 },
      { name: "lower", children: [2] },
      { name: "upper", translation: [0, 1, 0] },
    ],
    skins: [{ joints: [2, 1], inverseBindMatrices: 4 }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 }, indices: 3 }] },
    ],
    buffers: [{ byteLength: binary.length }],
    bufferViews: lists.map(([{ byteLength }]) => ({
      buffer: 0,
      byteLength,
      byteOffset: (end += byteLength) - byteLength,
    })),
    accessors: lists.map(([{ length }, type, width, componentType], bufferView) => ({
      bufferView,
      type,
      componentType,
      count: length / width,
    })),
  };
  Object.assign(gltf.accessors[0], { min: [0, 0, 0], max: [0.25, 2, 0] });
  const text = JSON.stringify(gltf);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const header = words(0x46546c67, 2, 28 + json.length + binary.length, json.length, 0x4e4f534a);
  return Buffer.concat([header, json, words(binary.length, 0x004e4942), binary]);
}

it("Samples follow a skinned mesh that three.js poses", async () => {
  const glb = skinnedStrip();
  const sampled = shatter("sample", write("strip.glb", glb), "--count", 500);
  assert.equal(sampled.manifest.files.obj, undefined);

  const { scene } = await new GLTFLoader().parseAsync(arrayBufferOf(glb), "");
  const mesh = scene.getObjectByProperty("isSkinnedMesh", true);
  const cornersOf = ({ triangle }) =>
    [0, 1, 2].map((k) =>
      mesh.getVertexPosition(mesh.geometry.index.getX(3 * triangle + k), new Vector3()).toArray(),
    );
  const rows = readCsv(sampled.text("csv"));
  scene.updateMatrixWorld(true);
  for (const row of rows) assert.ok(distance(blend(row, cornersOf(row)), positionOf(row)) < 1e-6);

  // When a joint only slides, skinning a sample by its own weights puts it on the posed triangle.
  const slide = [0.7, 0.2, -1.5];
  scene.getObjectByName("upper").position.add(new Vector3(...slide));
  scene.updateMatrixWorld(true);
  for (const row of rows) {
    const pull = [0, 1, 2, 3].reduce(
      (sum, k) => sum + (row[`joint${k}`] === 0 ? row[`weight${k}`] : 0),
      0,
    );
    assert.ok(
      distance(blend(row, cornersOf(row)), add(positionOf(row), scaled(slide, pull))) < 1e-5,
    );
  }

  // Above the bend, a turned joint carries the samples rigidly.
  const upper = scene.getObjectByName("upper");
  upper.rotation.set(0.4, 1.1, -0.6);
  scene.updateMatrixWorld(true);
  const top = rows.filter(({ y }) => y > 1.5);
  assert.ok(top.length > 50);
  for (const row of top) {
    const carried = upper.localToWorld(new Vector3(row.x, row.y - 1, row.z)).toArray();
    assert.ok(distance(blend(row, cornersOf(row)), carried) < 1e-5);
  }
});

it("Sampling refuses what it cannot do, and says why", () => {
  const refusal = (status, words) => (error) =>
    error.cause.status === status && words.test(error.message);
  const line = write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
  const black = write("black.ppm", Buffer.from("P6 1 1 255\n\0\0\0"));
  assert.throws(() => shatter("sample", line), refusal(3, /line.obj: .*no area/));
  assert.throws(
    () => shatter("sample", step(), "--weight-map", black),
    refusal(3, /weight is zero/),
  );
  assert.throws(
    () => shatter("sample", step(), "--count", 10_000_001),
    refusal(2, /count.*10,?000,?000/),
  );
});
