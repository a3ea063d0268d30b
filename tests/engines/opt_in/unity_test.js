// Compiles the package for Unity with Mono, and runs it against tests/engines/unity/Engine.cs.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { Vector3 } from "three";

import { readGlb, verticesOf } from "../support/glb.js";
import * as model from "../support/model.js";
import { once, run, scratch, sourceRoot } from "../support/programs.js";
import { mirrored, playInUnity } from "../support/unity.js";

const program = once(() => {
  const folders = ["shaders/engines/unity/package", "tests/engines/unity"];
  const sources = folders.map((folder) => `-recurse:${join(sourceRoot, folder)}/*.cs`);
  run("mcs", "-warnaserror", "-r:System.Web.Extensions", "-out:import.exe", ...sources);
  return join(scratch, "import.exe");
});

function importFile(path, ...commands) {
  const out = join(scratch, "imported.json");
  run("env", "LC_ALL=C", "mono", program(), path, out, ...commands);
  const { context, shown } = JSON.parse(readFileSync(out, "utf8"));
  const levels = context.mainObject?.transform.children.map(({ seen }) => ({
    mesh: seen.MeshFilter.sharedMesh,
    materials: seen.MeshRenderer.sharedMaterials,
  }));
  return { ...context, levels, shown };
}

const importBake = (bake, ...commands) => importFile(bake.path("unity_prefab"), ...commands);
const list = (vector) => Object.values(vector);
const vector = ({ x, y, z }) => new Vector3(x, y, z);

describe("Unity's importer", () => {
  const bakes = {
    "a bar that bends": model.saggingBar,
    "levels of detail": model.vaseLevels,
  };
  for (const [name, make] of Object.entries(bakes)) {
    it(`makes a mesh that the shader takes to the last frame of ${name}, inside its bounds`, () => {
      const { seen, bounds } = importBake(make()).levels[0].mesh;
      const rest = seen.positions.map((position, i) => ({
        position: list(position),
        normal: list(seen.normals[i]),
        shard: list(seen.uv1[i]),
        lookup: list(seen.uv2[i]),
      }));
      const final = verticesOf(readGlb(make().bytes("final")));
      assert.equal(rest.length, final.length);
      for (const [i, { position }] of playInUnity(make(), rest, 99).entries()) {
        assert.ok(model.distance(mirrored(position), final[i].POSITION) < 1e-5);
        const arm = model.subtract(position, list(bounds.center));
        assert.ok(arm.every((side, k) => Math.abs(side) <= list(bounds.size)[k] / 2 + 1e-5));
      }
    });
  }

  it("winds triangles and signs tangents for a left-handed space", () => {
    const { seen } = importBake(model.mappedRing()).levels[0].mesh;
    let [facing, upward] = [0, 0];
    const corners = seen.triangles0;
    for (let t = 0; t < corners.length; t += 3) {
      const [a, b, c] = corners.slice(t, t + 3);
      const edges = [b, c].map((i) => vector(seen.positions[i]).sub(vector(seen.positions[a])));
      const normal = vector(seen.normals[a]);
      facing += edges[0].clone().cross(edges[1]).dot(normal) > 0;
      const bitangent = normal.cross(vector(seen.tangents[a])).multiplyScalar(seen.tangents[a].w);
      const rises = [b, c].map((i, k) => (seen.uv0[i].y - seen.uv0[a].y) * edges[k].dot(bitangent));
      upward += rises[0] + rises[1] > 0;
    }
    assert.ok(Math.min(facing, upward) > (0.95 * corners.length) / 3, `${facing} and ${upward}`);
  });

  it("fills every slot, and sets only what the shader has", () => {
    const bake = model.mappedRing();
    const { materials, mesh } = importBake(bake).levels[0];
    assert.deepEqual(materials.map(({ name }) => name), ["painted ring", "interior"]);
    assert.equal(mesh.subMeshCount, 2);
    const [{ seen, renderQueue }] = materials;
    for (const name of Object.keys(seen)) assert.ok(bake.text("unity_passes").includes(name), name);
    const names = ["_ShatterAnimation", "_ColorMap", "_NormalMap", "_FinishMap", "_EmissionMap"];
    assert.deepEqual(
      names.map((name) => seen[name].seen),
      [
        { mipmaps: false, linear: true },
        { mipmaps: true, linear: false, compressed: true },
        { mipmaps: true, linear: true },
        { mipmaps: true, linear: true, compressed: true },
        { mipmaps: true, linear: false, compressed: true },
      ],
    );
    assert.deepEqual([seen._ALPHATEST_ON, seen._Cutoff, renderQueue], [true, 0.25, 2450]);
    assert.deepEqual([list(seen._ColorMapU), seen._ColorMap.wrapModeU], [[2, 0, 0.25, 0], 1]);
  });

  it("puts the levels of detail in a group", () => {
    const { levels, mainObject, needs } = importBake(model.vaseLevels());
    const { triangle_count: main, lods } = model.vaseLevels().manifest;
    const count = ({ mesh, materials }) =>
      materials.reduce((sum, _, i) => sum + mesh.seen[`triangles${i}`].length / 3, 0);
    assert.deepEqual(levels.map(count), [main, ...lods.map((level) => level.triangle_count)]);
    const [near, middle, far] = mainObject.seen.LODGroup.seen.lods.flatMap(list);
    assert.ok(near < 1 && near > middle && middle > 0 && far === 0);
    assert.equal(needs.length, 5);
  });

  it("finds a variant's mesh, and names a file that is missing", () => {
    const bake = model.bakeStep("--variants", 2, "--target", "unity");
    const variant = bake.path("unity_prefab_v2");
    assert.deepEqual(importFile(variant).needs, ["step.glb", "step.v2.unity.shader", "step.v2.png"]);
    rmSync(bake.path("glb"));
    assert.match(importFile(variant).errors[0], /step\.glb/);
  });
});

it("Unity's player plays, pauses, seeks and says when it has finished", () => {
  const loop = model.staged().manifest.clips[1].name;
  const step = 1 / 32;
  const script = [
    [["wait 4"], [0, 0, 0]],
    [["play", "wait 16"], [0.5, 0.5 - step, 0]],
    [["pause", "wait 16"], [0.5, 0.5, 0]],
    [["play", "wait 200"], [3, 3, 1]],
    [[`play ${loop}`, "wait 32"], [1, 1, 1]],
    [["play rebuild", "seek 0.5", "wait 0"], [2.5, 2.5, 1]],
    [["wait 20"], [0, 0, 2]],
    [["speed -1", "play blast", "wait 8"], [0.75, 0.75 + step, 2]],
  ];
  const { shown } = importBake(model.staged(), ...script.flatMap(([commands]) => commands));
  assert.deepEqual(
    shown,
    script.map(([, expected]) => expected),
  );
});
