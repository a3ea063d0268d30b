// Unity's shader and package, as far as they can be tried without a C# compiler.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { readGlb, unpack, verticesOf } from "../support/glb.js";
import * as model from "../support/model.js";
import { run, sourceRoot } from "../support/programs.js";
import { compileHlsl } from "../support/shaders.js";
import { mirrored, playInUnity, sharedCode } from "../support/unity.js";

const library = readFileSync(join(sourceRoot, "tests/engines/unity/library.hlsl"), "utf8");

function passesOf(subShader) {
  const pattern = /"LightMode" = "(\w+)"[^]*?HLSLPROGRAM([^]*?)ENDHLSL/g;
  return Object.fromEntries([...subShader.matchAll(pattern)].map(([, mode, code]) => [mode, code]));
}

describe("Unity's shader", () => {
  const modes = {
    UNIVERSAL: "UniversalForwardOnly ShadowCaster DepthOnly DepthNormalsOnly MotionVectors",
    BUILT_IN: "ForwardBase ForwardAdd ShadowCaster MotionVectors",
  };
  for (const [i, [pipeline, expected]] of Object.entries(modes).entries()) {
    it(`has passes for ${pipeline} that compile with their keywords on and off`, () => {
      const bake = model.direct();
      const passes = passesOf(bake.text("unity_passes").split("SubShader")[i + 1]);
      assert.equal(Object.keys(passes).join(" "), expected);
      for (const code of Object.values(passes)) {
        const body = code.replace(/^ *#(pragma|include).*/gm, "");
        const source = `${sharedCode(bake)}\n${library}\n${body}`;
        const always = [`-D${pipeline}`, ...(/Lighting\./.test(code) ? ["-DLIGHTING"] : [])];
        const keywords = code.match(/(?<=#pragma .* )_[A-Z_]+/g);
        for (const on of [[], [...keywords, "UNITY_REVERSED_Z=1", "UNITY_UV_STARTS_AT_TOP=1"]]) {
          const flags = [...always, ...on.map((name) => `-D${name}`)];
          for (const stage of ["vert", "frag"]) compileHlsl(source, stage, stage, ...flags);
        }
      }
    });
  }

  it("declares each of its properties in its code", () => {
    const [properties] = model.direct().text("unity_passes").split("HLSLINCLUDE");
    const names = properties.match(/_\w+(?= \()/g).filter((n) => !/Cull|DstBlend|ZWrite/.test(n));
    assert.ok(names.length > 20);
    for (const name of names) assert.match(sharedCode(model.direct()), RegExp(`\\b${name}[,;]`));
  });

  for (const encoding of ["dense", "keyed", "direct", "classic"]) {
    it(`plays a ${encoding} texture`, () => {
      const bake = model[encoding]();
      const simulation = model.simulationOf(bake);
      const rest = verticesOf(readGlb(bake.bytes("glb")));
      const imported = rest.map(({ POSITION, NORMAL, TEXCOORD_1: [u, v] }) => ({
        position: mirrored(POSITION),
        normal: mirrored(NORMAL),
        shard: [u, 1 - v],
        lookup: [0, 0],
      }));
      for (const [i, { position, normal }] of playInUnity(bake, imported, 40 / 30).entries()) {
        const shard = unpack(rest[i].TEXCOORD_1);
        const error = model.distance(mirrored(position), simulation.place(40, shard, rest[i].POSITION));
        assert.ok(error <= bake.manifest.max_error + 1e-5);
        assert.ok(model.distance(mirrored(normal), simulation.turn(40, shard, rest[i].NORMAL)) < 0.03);
      }
    });
  }
});

it("Unity's package is a tar of every source, under the GUID of its own settings", () => {
  const file = model.dense().path("unity_package");
  const inside = (name) => run("tar", "-xzOf", file, name);
  const guids = run("tar", "-tzf", file).match(/^\w{32}(?=\/$)/gm);
  const folder = join(sourceRoot, "shaders/engines/unity/package");
  assert.equal(guids.length, run("find", folder, "-type", "f").trim().split("\n").length);
  for (const guid of guids) {
    const source = inside(`${guid}/pathname`).replace("Assets/Shatter", folder);
    assert.equal(inside(`${guid}/asset`), readFileSync(source, "utf8"));
    assert.ok(inside(`${guid}/asset.meta`).includes(`guid: ${guid}`));
  }
  assert.match(run("gzip", "--list", "--name", file), /\barchtemp\.tar$/m);
  assert.deepEqual(model.keyed().bytes("unity_package"), model.dense().bytes("unity_package"));
});

it("Two bakes of one name give their textures different GUIDs", () => {
  const guid = (bake) => bake.text("unity_texture_settings").match(/^guid: ([0-9a-f]{32})$/m)[1];
  assert.notEqual(guid(model.dense()), guid(model.keyed()));
});

it("Every primitive of a GLB has the same attributes, so that glTFast keeps one mesh", () => {
  const { primitives } = readGlb(model.mappedRing().bytes("glb")).meshes[0];
  const [first, second] = primitives.map(({ attributes }) => Object.keys(attributes));
  assert.ok(first.includes("TANGENT"));
  assert.deepEqual(second, first);
});
