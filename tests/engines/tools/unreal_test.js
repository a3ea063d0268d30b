// Runs the script for Unreal against tests/engines/unreal/unreal.py, and then the code of the
// Custom nodes that it made.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import validator from "gltf-validator";

import { readGlb, verticesOf } from "../support/glb.js";
import * as model from "../support/model.js";
import { run, scratch, sourceRoot } from "../support/programs.js";
import { compileHlsl, fromHlsl, runShader } from "../support/shaders.js";

const standIn = join(sourceRoot, "tests/engines/unreal/unreal.py");

/** What the script makes, by its path under the bake's folder. */
function assetsOf(bake, ...versions) {
  const out = join(scratch, "assets.json");
  run("/usr/bin/python3", "-B", standIn, bake.path("unreal_script"), out, ...versions);
  return JSON.parse(readFileSync(out, "utf8").replaceAll(/\/Game\/Shatter\/\w+\//g, ""));
}

const ofKind = (assets, kind) => Object.values(assets).filter((asset) => asset.kind === kind);
const meshOf = (assets) => assets[ofKind(assets, "Blueprint")[0].static_mesh_component.static_mesh];
const nodesOf = (assets) => ofKind(assets, "Material")[0].nodes;
const inUnreal = ([x, y, z], unit = 100) => [x, z, y].map((value) => unit * value);
const typeName = (constant) => `float${constant.at(-1)}`.replace("float1", "float");

function typeOf(nodes, [number, output]) {
  const node = nodes[number];
  if (node.kind === "VertexInterpolator") return typeOf(nodes, node.links[""]);
  if (node.kind === "Custom") {
    const extra = node.additional_outputs.find((entry) => entry.output_name === output);
    return typeName((extra ?? node).output_type);
  }
  if (node.kind === "TextureObject") return "Texture2D";
  if (/Coordinate|Constant2/.test(node.kind)) return "float2";
  return /Scalar|Time|Sign/.test(node.kind) || output.length === 1 ? "float" : "float3";
}

/** A Custom node as Unreal wraps it. glslang wants structs outside of functions. */
function asFunction(nodes, node) {
  const parameters = [
    ...Object.entries(node.links).map(([name, pin]) => `${typeOf(nodes, pin)} ${name}`),
    ...node.additional_outputs.map((out) => `inout ${typeName(out.output_type)} ${out.output_name}`),
  ];
  // It also takes a call that is a member's only argument for a whole list of arguments.
  const code = node.code.replaceAll("shatterNumber(shatterT", "shatterNumber(1.0 * shatterT");
  const [, structs = "", body] = code.match(/^([^]*#undef \w+\n)?([^]*)$/);
  return `${structs}${typeName(node.output_type)} custom(${parameters.join(", ")}) {\n${body}\n}`;
}

/** Each vertex of the imported mesh with its place and normal, as the material's nodes give them. */
function play(bake, { now, startTime, speed, offset, clip }) {
  const assets = assetsOf(bake);
  const nodes = nodesOf(assets);
  const node = nodes.find(({ description }) => description === "Shatter");
  const given = { StartTime: startTime, Speed: speed, Offset: offset, Clip: clip };
  const words = Object.values(node.links).map(([number]) => {
    const { kind, coordinate_index: set, parameter_name: name, default_value: preset } = nodes[number];
    const fixed = { TextureObject: "animation", PreSkinnedPosition: "rest", Time: "times.x" };
    return fixed[kind] ?? given[name] ?? preset ?? [null, "shard", "crack"][set] ?? "0.0 * crack";
  });
  const turn = nodes.find(({ description }) => description === "Turn").code;
  const source = fromHlsl(
    `${asFunction(nodes, node)}
    float3 turned(float3 Rest, float3 X, float4 Y, float Side) { ${turn} }`,
    `float3 x = 0; float4 y = 0;
    result.position = rest + custom(${words.join(", ")}, x, y);
    result.normal = turned(normal, x, y, 1.0); result.damaged = y.w; result.previous = crack.x;`,
  );
  const rest = verticesOf(readGlb(Buffer.from(meshOf(assets).glb, "hex")));
  const vertices = rest.map((v) => [
    inUnreal(v.POSITION),
    inUnreal(v.NORMAL, 1),
    v.TEXCOORD_1,
    v.TEXCOORD_2 ?? [0, 0],
    [now, now],
  ]);
  const results = runShader({ source, vertices, texture: bake.path("texture") });
  return results.map((result, i) => ({ ...rest[i], ...result }));
}

function assertShows(bake, frame, settings) {
  const simulation = model.simulationOf(bake);
  for (const { POSITION, NORMAL, TEXCOORD_1, position, normal, damaged } of play(bake, settings)) {
    const shard = Math.floor(256 * TEXCOORD_1[0]);
    const error = model.distance(position, inUnreal(simulation.place(frame, shard, POSITION)));
    assert.ok(error <= 100 * bake.manifest.max_error + 0.01 && damaged[0] === 0);
    assert.ok(model.distance(normal, inUnreal(simulation.turn(frame, shard, NORMAL), 1)) < 0.03);
  }
}

/** Runs a function or an event of the actor, and returns the parameters that it sets on the mesh. */
function runGraph(actor, start, now, given = {}, set = {}) {
  const valueOf = (input) => {
    if (!Array.isArray(input)) return input;
    const { kind, inputs } = actor.nodes[input[0]];
    if (kind === "Array_Find") return valueOf(inputs.TargetArray).indexOf(valueOf(inputs.ItemToFind));
    if (kind === "GetGameTimeInSeconds") return now;
    return kind === "Get" ? actor[input[1]] : given[input[1]];
  };
  let node = actor.nodes.find(({ kind }) => kind === `Start of ${start}`);
  while (node) {
    const { kind, inputs, next } = node;
    if (kind === "Play") runGraph(actor, "Play", now, { Clip: inputs.Clip }, set);
    if (kind === "SetScalarParameterValueOnMaterials") {
      assert.equal(inputs.self[1], "StaticMeshComponent");
      set[inputs.ParameterName] = valueOf(inputs.ParameterValue);
    }
    node = actor.nodes[next[kind === "Branch" && !valueOf(inputs.Condition) ? "else" : "then"]];
  }
  return set;
}

describe("Unreal's actor", () => {
  const actorOf = (...versions) => ofKind(assetsOf(model.staged(), ...versions), "Blueprint")[0];

  it("plays a clip by its name, or else the whole bake, from the time of the call", () => {
    const actor = actorOf();
    const { clip, seconds, frame } = model.clipMoments()[3];
    for (const [name, shown] of [[clip, frame], [undefined, 30 * seconds]]) {
      const { Clip, StartTime } = runGraph(actor, "Play", 7, { Clip: name });
      assertShows(model.staged(), shown, { now: 7 + seconds, clip: Clip, startTime: StartTime });
    }
  });

  it("plays when the game starts only if it is told to, and gets its nodes once", () => {
    const actor = actorOf();
    assert.deepEqual(actor.instance_editable, ["PlayOnStart"]);
    assert.deepEqual(runGraph(actor, "ReceiveBeginPlay", 3), {});
    const started = runGraph({ ...actor, PlayOnStart: true }, "ReceiveBeginPlay", 3);
    assert.deepEqual(started, { Clip: -1, StartTime: 3 });
    assert.equal(actor.nodes.length, actorOf("5.8").nodes.length);
  });

  it("has no Play before 5.8, and keeps the user's own start when it gains one", () => {
    assert.ok(actorOf("5.7").nodes.every(({ kind }) => kind !== "Start of Play"));
    const actor = actorOf("5.7", "5.8");
    assert.deepEqual(runGraph(actor, "ReceiveBeginPlay", 3), { Speed: "2" });
    const started = runGraph({ ...actor, PlayOnStart: true }, "ReceiveBeginPlay", 3);
    assert.deepEqual(started, { Clip: -1, StartTime: 3, Speed: "2" });
  });
});

describe("Unreal's script", () => {
  for (const encoding of ["dense", "keyed", "direct", "classic"]) {
    it(`makes a material that plays a ${encoding} texture from its start time`, () => {
      assertShows(model[encoding](), 45, { now: 7.5, startTime: 7, speed: 2, offset: 0.5 });
    });
  }

  it("plays a clip, and waits for a start that is still to come", () => {
    assertShows(model.staged(), 75, { now: 0.5, clip: 2, startTime: 0 });
    assertShows(model.staged(), 30, { now: 0.5, clip: 1, startTime: 1e6 });
  });

  it("stays whole until it is started, however long the editor has been open", () => {
    assertShows(model.dense(), 0, { now: 1e7 });
  });

  it("connects the offset, or asks for that where Python cannot", () => {
    const [material] = ofKind(assetsOf(model.dense()), "Material");
    assert.equal(material.nodes[material.MP_WORLD_POSITION_OFFSET[0]].desc, "To World Position Offset");
    const warnings = (...version) =>
      run("/usr/bin/python3", "-B", standIn, model.dense().path("unreal_script"), join(scratch, "old.json"), ...version);
    assert.equal(warnings(), "");
    assert.match(warnings("5.4"), /connect the node marked 'To World Position Offset'/);
  });

  it("bends a bar as its final mesh is bent", () => {
    const final = verticesOf(readGlb(model.saggingBar().bytes("final")));
    for (const [i, { position }] of play(model.saggingBar(), { now: 99, startTime: 0 }).entries()) {
      assert.ok(model.distance(position, inUnreal(final[i].POSITION)) < 1e-3);
    }
  });

  it("fills every slot, with the source's maps in their colour spaces", () => {
    const assets = assetsOf(model.mappedRing());
    const { slots } = meshOf(assets);
    assert.deepEqual(Object.keys(slots), ["painted_ring", "interior"]);
    assert.equal(assets[slots.interior].base_property_overrides.blend_mode, "BLEND_OPAQUE");
    const { parameters, base_property_overrides: overrides } = assets[slots.painted_ring];
    assert.deepEqual([overrides.blend_mode, overrides.opacity_mask_clip_value], ["BLEND_MASKED", 0.25]);
    const read = (role) => {
      const { srgb, flip_green_channel: flipped, address_x: address } = assets[parameters[role]];
      return [srgb, flipped, address];
    };
    assert.deepEqual(["ColorMap", "NormalMap", "FinishMap", "EmissionMap"].map(read), [
      [true, false, "TA_CLAMP"],
      [false, true, "TA_WRAP"],
      [false, false, "TA_WRAP"],
      [true, false, "TA_WRAP"],
    ]);
    assert.equal(assets[parameters.NormalMap].first_texel[2], Math.round(0.9 * 255));
    assert.deepEqual([parameters.Color, parameters.NormalScale], [[0.5, 1, 1, 1], 2]);

    // glTF's v' = 3 v + 0.5, with V up.
    assert.deepEqual([parameters.ColorMapU, parameters.ColorMapV], [[2, 0, 0.25, 1], [0, 3, -2.5, 1]]);
    assert.ok(ofKind(assets, "Texture2D").every((t) => t.virtual_texture_streaming === false));
    assert.match(model.mappedRing().manifest.warnings.join(), /Unreal leave out .*sheen/);
  });

  it("makes Custom nodes that all compile", () => {
    const nodes = nodesOf(assetsOf(model.mappedRing()));
    for (const node of nodes.filter(({ kind }) => kind === "Custom")) {
      const main = "float4 main() : SV_Target { return 0; }";
      compileHlsl(`${asFunction(nodes, node)}\n${main}`, "frag", "main");
    }
  });

  it("imports each level of detail by itself, as a valid GLB", async () => {
    const assets = assetsOf(model.vaseLevels());
    const mesh = meshOf(assets);
    const { triangle_count: main, lods } = model.vaseLevels().manifest;
    const counts = [];
    for (const level of [mesh, ...mesh.levels.map((path) => assets[path])]) {
      const { issues, info } = await validator.validateBytes(Buffer.from(level.glb, "hex"));
      assert.equal(issues.numErrors, 0);
      assert.ok(Object.entries(level.slots).every(([name, own]) => own === mesh.slots[name]));
      counts.push(info.totalTriangleCount);
    }
    assert.deepEqual(counts, [main, ...lods.map((level) => level.triangle_count)]);
    assert.ok(mesh.screen_sizes[0] > mesh.screen_sizes[1] && mesh.screen_sizes[1] > mesh.screen_sizes[2]);
    assert.equal(mesh.build2.generate_lightmap_u_vs, false);
  });
});
