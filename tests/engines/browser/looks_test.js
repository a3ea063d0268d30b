// At frame 0 a bake must look like its source. three.js draws both.
//
// MODELS may name more glTF files to compare, with colons between.

import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { describe, it } from "node:test";

import validator from "gltf-validator";

import { maps, writeRing } from "../support/assets.js";
import { draw } from "../support/engine_pages.js";
import { readGlb } from "../support/glb.js";
import { countDifferences } from "../support/pictures.js";
import { scratch, shatter, sourceRoot } from "../support/programs.js";

function framing(glb) {
  const boxes = glb.meshes[0].primitives.map((p) => glb.accessors[p.attributes.POSITION]);
  const low = [0, 1, 2].map((k) => Math.min(...boxes.map(({ min }) => min[k])));
  const high = [0, 1, 2].map((k) => Math.max(...boxes.map(({ max }) => max[k])));
  return {
    centre: low.map((x, k) => (x + high[k]) / 2),
    radius: Math.hypot(...low.map((x, k) => x - high[k])) / 2,
  };
}

async function assertLooksAlike(path, context) {
  const flags = ["--shards", 12, "--frames", 5, "--emit", "glb", "--target", "three"];
  const bake = shatter("bake", path, ...flags);
  const { issues } = await validator.validateBytes(new Uint8Array(bake.bytes("glb")));
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
  );

  const name = basename(path);
  const view = framing(readGlb(bake.bytes("glb")));
  const url = `/scratch/${relative(scratch, path)}`;
  const before = await draw("looks", `${name}_source`, { ...view, url });
  const after = await draw("looks", `${name}_bake`, { ...view, module: bake.url("three") });
  const covered = countDifferences(before, await draw("looks", "empty", view));
  const share = countDifferences(before, after) / covered;
  context.diagnostic(`${(100 * share).toFixed(2)}% of ${covered} pixels differ`);
  assert.ok(covered > 1000, `the source covers only ${covered} pixels`);
  assert.ok(share < 0.01, `${(100 * share).toFixed(2)}% of its pixels differ`);
}

const moved = (map, transform) => ({ ...map, extensions: { KHR_texture_transform: transform } });
const paint = (baseColorTexture = maps.color) => ({
  pbrMetallicRoughness: { baseColorTexture, metallicFactor: 0, roughnessFactor: 0.6 },
});
const bumpy = { ...paint(), normalTexture: maps.normal };
const withTangents = (ring) => (ring.primitive.attributes.TANGENT = ring.perVertex((v) => v.tangent));
const withSecondUvs = (ring) => {
  ring.primitive.attributes.TEXCOORD_1 = ring.perVertex(({ position: [x, y] }) => [y / 3, x / 2]);
};

/** A material, and what else to do to the ring. */
const rings = {
  every_map: [
    {
      pbrMetallicRoughness: { baseColorTexture: maps.color, metallicRoughnessTexture: maps.data },
      normalTexture: { ...maps.normal, scale: 0.7 },
      occlusionTexture: { ...maps.data, texCoord: 1, strength: 0.8 },
      emissiveTexture: maps.data,
      emissiveFactor: [0.1, 0.05, 0],
    },
    (ring) => [withTangents(ring), withSecondUvs(ring)],
  ],
  made_tangents: [bumpy],
  turned_maps: [
    {
      ...paint(moved(maps.color, { rotation: 0.6, scale: [2, 0.5], offset: [0.2, 0.1] })),
      normalTexture: moved(maps.normal, { offset: [0.3, 0], scale: [2, 1] }),
    },
    withTangents,
  ],
  color_on_second_uvs: [
    { ...paint(moved(maps.color, { texCoord: 1 })), normalTexture: maps.normal },
    (ring) => [withTangents(ring), withSecondUvs(ring)],
  ],
  cut_out: [{ ...paint(), alphaMode: "MASK", alphaCutoff: 0.4, doubleSided: true }],
  layers: [
    {
      ...paint(),
      extensions: {
        KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.3, clearcoatNormalTexture: maps.normal },
        KHR_materials_sheen: { sheenColorFactor: [1, 0, 1], sheenRoughnessFactor: 0.5 },
        KHR_materials_specular: { specularColorFactor: [1, 1, 1], specularColorTexture: maps.data },
        KHR_materials_iridescence: { iridescenceFactor: 1, iridescenceThicknessTexture: maps.data },
      },
    },
    withTangents,
  ],
  brushed: [
    {
      pbrMetallicRoughness: { roughnessFactor: 0.4 },
      extensions: { KHR_materials_anisotropy: { anisotropyStrength: 0.8, anisotropyRotation: 0.5 } },
    },
    withTangents,
  ],
  scaled_glass: [
    {
      pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.3 },
      extensions: {
        KHR_materials_transmission: { transmissionFactor: 1 },
        KHR_materials_ior: { ior: 1.4 },
        KHR_materials_volume: { thicknessFactor: 1, attenuationDistance: 0.3, attenuationColor: [1, 0.3, 0.6] },
      },
    },
    (ring) => (ring.node.scale = [0.2, 0.2, 0.2]),
  ],
  mirrored_node: [
    paint(),
    (ring) => Object.assign(ring.node, { scale: [-1, 1.4, 0.7], rotation: [0, 0.28, 0, 0.96] }),
  ],
  no_material: [{}, (ring) => delete ring.primitive.material],
  sparse_morph: [
    paint(),
    (ring) => {
      const chosen = ring.vertices.flatMap(({ position }, i) => (position[1] > 1.01 ? [i] : []));
      const lifts = new Float32Array(chosen.flatMap(() => [0, 1, 0]));
      const sparse = {
        count: chosen.length,
        indices: { bufferView: ring.view(new Uint16Array(chosen)), componentType: 5123 },
        values: { bufferView: ring.view(lifts) },
      };
      const target = { ...ring.json.accessors[0], bufferView: undefined, sparse };
      ring.primitive.targets = [{ POSITION: ring.json.accessors.push(target) - 1 }];
      ring.json.meshes[0].weights = [0.1];
      ring.node.weights = [0.4];
    },
  ],
  posed_skin: [
    paint(),
    (ring) => {
      const share = ({ position }) => (position[0] + 1.5) / 3;
      Object.assign(ring.primitive.attributes, {
        JOINTS_0: ring.perVertex(() => [1, 0, 0, 0], Uint8Array),
        WEIGHTS_0: ring.perVertex((v) => [share(v), 1 - share(v), 0, 0]),
      });
      ring.json.nodes.push({ children: [2] }, { translation: [0, 0.5, 0], rotation: [0.14, 0, 0, 0.99015] });
      ring.json.scenes[0].nodes.push(1);
      ring.json.skins = [{ joints: [1, 2] }];
      ring.node.skin = 0;
    },
  ],
};

// The first cannot be read, three.js has dropped the second, and the third is in pieces already.
const passedOver = ["unknown_required_extension.gltf", "spec_gloss.gltf", "touching_shards.glb"];
const cases = join(sourceRoot, "tests/looks/cases");

describe("frame 0 looks like the source", () => {
  for (const [name, [material, change]] of Object.entries(rings)) {
    it(name, (context) => assertLooksAlike(writeRing(name, material, change), context));
  }
  const files = readdirSync(cases)
    .filter((name) => /\.(gltf|glb)$/.test(name) && !passedOver.includes(name))
    .map((name) => join(cases, name));
  for (const [i, path] of [...files, ...(process.env.MODELS?.split(":") ?? [])].entries()) {
    it(basename(path), (context) => {
      cpSync(dirname(path), join(scratch, `model${i}`), { recursive: true });
      return assertLooksAlike(join(scratch, `model${i}`, basename(path)), context);
    });
  }
});
