// The shaders of Godot, Unity and Unreal without those engines: glslang compiles each, and OpenGL runs
// it on vertices that have been converted as that engine's importer converts them.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { Triangle, Vector3 } from "three";

import { readGlb, toHalf, unpack, verticesOf } from "../support/glb.js";
import {
  classic,
  clipMoments,
  dense,
  direct,
  distance,
  hiddenCracks,
  keyed,
  readCsv,
  readObj,
  saggingBar,
  simulationOf,
  staged,
} from "../support/model.js";
import { run, write } from "../support/programs.js";
import { fromHlsl, runShader } from "../support/shaders.js";

const fromUnity = (bake, format) =>
  fromHlsl(
    bake.text("unity"),
    `UnityTexture2D wrapped; wrapped.tex = animation; float3 tangent; float damaged;
    ${format === "obj" ? "ShatterObj_float(wrapped, rest, normal, normal, shard" : "ShatterGlb_float(wrapped, rest, normal, normal, shard, crack"},
        times.x, times.y, result.position, result.normal, tangent, result.previous, damaged);
    result.damaged = damaged;`,
  );

const fromUnreal = (bake) =>
  fromHlsl(
    bake.text("unreal"),
    `FShatterVertex v = ShatterVertex(animation, rest, normal, normal, shard, crack, times.x, times.y);
    result.position = rest + v.Offset; result.previous = rest + v.PreviousOffset;
    result.normal = v.Normal; result.damaged = v.Damaged;`,
  );

/** Godot's language is GLSL ES 3.00 with other declarations and with built-in variables. */
function fromGodot(bake) {
  const body = bake
    .text("godot")
    .replace(/^(shader_type|render_mode).*/gm, "")
    .replace(/^uniform (float shatter_\w+).*/gm, "$1;")
    .replace(/^(uniform \w+ \w+).*/gm, "$1;")
    .replace(/^varying /gm, "");
  const source = `#version 300 es
precision highp float; precision highp int; precision highp sampler2D;
layout(location = 0) in vec3 rest; layout(location = 1) in vec3 restNormal;
layout(location = 2) in vec2 UV2; layout(location = 3) in vec4 CUSTOM0; layout(location = 4) in vec2 times;
out vec3 out_position;\nout vec3 out_normal;\nout vec3 out_previous;\nout vec3 out_damaged;
vec3 VERTEX, NORMAL, TANGENT, BINORMAL, ALBEDO, NORMAL_MAP, EMISSION;
vec2 UV; vec4 COLOR; float METALLIC, SPECULAR, ROUGHNESS, AO, AO_LIGHT_AFFECT, NORMAL_MAP_DEPTH;
${body}
void main() {
  VERTEX = rest; NORMAL = restNormal; shatter_time = times.x; shatter_previous_time = times.y;
  vertex();
  out_position = VERTEX; out_normal = NORMAL;
  out_previous = shatter_previous_vertex; out_damaged = vec3(shatter_damaged);
}`;
  run("glslangValidator", write("godot.vert", source));
  return source;
}

const same = (v) => v;
const engines = {
  godot: { compile: fromGodot, axes: same, unit: 1, uv: same },
  unity: {
    compile: fromUnity,
    axes: ([x, y, z]) => [-x, y, z],
    unit: 1,
    uv: ([u, v]) => [u, 1 - v],
    bottomRowFirst: true,
  },
  unreal: { compile: fromUnreal, axes: ([x, y, z]) => [x, z, y], unit: 100, uv: same },
};
const pointIn = (engine, point) => engine.axes(point).map((value) => value * engine.unit);

function glbCorners(engine, bake) {
  const imported = (uv) => engine.uv(uv ?? [0, 0]).map(toHalf);
  return verticesOf(readGlb(bake.bytes("glb"))).map((vertex) => ({
    position: vertex.POSITION,
    normal: vertex.NORMAL,
    interior: vertex.material === "interior",
    shard: unpack(vertex.TEXCOORD_1),
    uvs: [imported(vertex.TEXCOORD_1), imported(vertex.TEXCOORD_2)],
  }));
}

function play(engine, bake, source, corners, frames) {
  const times = frames.map((frame) => frame / bake.manifest.fps);
  const vertices = corners.map((c) => [
    pointIn(engine, c.position),
    engine.axes(c.normal),
    ...c.uvs,
    times,
  ]);
  return runShader({
    source,
    vertices,
    texture: bake.path("texture"),
    bottomRowFirst: engine.bottomRowFirst,
  });
}

function assertPlays(engine, bake, source, corners) {
  const simulation = simulationOf(bake);
  const allowed = engine.unit * (bake.manifest.max_error + 1e-5);
  const results = play(engine, bake, source, corners, [40, 7]);
  for (const [i, { position, normal, shard }] of corners.entries()) {
    const expected = (frame) => pointIn(engine, simulation.place(frame, shard, position));
    assert.ok(distance(results[i].position, expected(40)) <= allowed);
    assert.ok(distance(results[i].previous, expected(7)) <= allowed);
    assert.ok(distance(results[i].normal, engine.axes(simulation.turn(40, shard, normal))) < 0.03);
    assert.equal(results[i].damaged[0], 0);
  }
}

for (const [name, engine] of Object.entries(engines)) {
  describe(`The ${name} shader`, () => {
    for (const [encoding, bake] of Object.entries({ dense, keyed, classic, direct })) {
      it(`plays a ${encoding} texture in the engine's axes and units`, () => {
        assertPlays(engine, bake(), engine.compile(bake()), glbCorners(engine, bake()));
      });
    }

    it("bends a bar as its final mesh is bent", () => {
      const bake = saggingBar();
      const vertices = verticesOf(readGlb(bake.bytes("glb")));
      const corners = glbCorners(engine, bake);
      for (const [i, { uvs }] of corners.entries()) {
        const blend = engine.uv(vertices[i].TEXCOORD_3).map(toHalf);
        uvs[1] = name === "godot" ? [...uvs[1], ...blend] : blend;
      }
      const results = play(engine, bake, engine.compile(bake), corners, [999, 0]);
      for (const [i, { POSITION, NORMAL }] of verticesOf(readGlb(bake.bytes("final"))).entries()) {
        assert.ok(distance(results[i].position, pointIn(engine, POSITION)) < 1e-5 * engine.unit);
        assert.ok(distance(results[i].normal, engine.axes(NORMAL)) < 1e-3);
      }
    });

    it("hides the cut faces, and only those, until they part", () => {
      const bake = hiddenCracks();
      const corners = glbCorners(engine, bake);
      const results = play(engine, bake, engine.compile(bake), corners, [0, 0]);
      for (const [i, { position, interior }] of corners.entries()) {
        assert.equal(
          distance(results[i].position, pointIn(engine, position)) > 1e-3 * engine.unit,
          interior,
        );
      }
    });
  });
}

for (const engine of ["unity", "unreal"]) {
  it(`The ${engine} shader finds the time of each clip`, () => {
    const source = fromHlsl(
      staged().text(engine),
      `result = (Result)0; result.position = rest + normal + shard.x + crack.x;
      result.position.xy = float2(ShatterClipTime(times.x, times.y), SHATTER_CLIP_REBUILD);`,
    );
    const zeros = [0, 0, 0];
    const vertices = clipMoments().map((at) => [zeros, zeros, zeros, zeros, [at.index, at.seconds]]);
    const results = runShader({ source, vertices, texture: staged().path("texture") });
    for (const [i, { frame }] of clipMoments().entries()) {
      assert.ok(distance(results[i].position, [frame / 30, 2, 0]) < 1e-5);
    }
  });
}

it("The unity shader plays the OBJ", () => {
  const corners = readObj(dense().text("obj")).map((corner) => ({
    ...corner,
    shard: Math.floor(corner.uv[1] * dense().manifest.shard_count),
    uvs: [corner.uv, [0, 0]],
  }));
  assertPlays(engines.unity, dense(), fromUnity(dense(), "obj"), corners);
});

it("The lookup finds every shard through half floats and a flipped V", () => {
  const pack = (n) => [((n % 256) + 256 * (n >> 15) + 0.5) / 256, (((n >> 8) % 128) + 0.5) / 256];
  const numbers = Array.from({ length: 1311 }, (_, i) => 131_071 - 100 * i);
  const source = `#version 300 es
layout(location = 0) in vec4 uvs;
out vec3 found;
${
  dense()
    .text("godot")
    .match(/^int shatterUnpack[^]*?^}/m)[0]
}
void main() { found = vec3(shatterUnpack(uvs.xy), shatterUnpack(uvs.zw), 0); }`;
  const vertices = numbers.map(pack).map(([u, v]) => [[u, v, u, 1 - v].map(toHalf)]);
  const results = runShader({ source, vertices, texture: dense().path("texture") });
  assert.deepEqual(
    results,
    numbers.map((n) => ({ found: [n, n, 0] })),
  );
});

describe("The dust shader", () => {
  function playDust(points, seconds) {
    const source = `#version 300 es
precision highp float; precision highp int;
uniform highp sampler2D animation;
layout(location = 0) in vec4 place; layout(location = 1) in vec4 birth; layout(location = 2) in float now;
out vec3 attached;\nout vec3 drifting;
vec4 shatterFetch(ivec2 texel) { return texelFetch(animation, texel, 0); }
ivec2 shatterSize() { return textureSize(animation, 0); }
${dense().text("dust_shader")}
void main() {
  ShatterBake bake = shatterOpen();
  attached = shatterDustOnShard(bake, int(place.w), place.xyz, now);
  drifting = shatterDustDrift(bake, int(place.w), place.xyz, birth.xyz, birth.w, gl_VertexID, 0.5, now);
}`;
    const vertices = points.map((p) => [
      [p.x, p.y, p.z, p.shard],
      [p.nx, p.ny, p.nz, p.time],
      [seconds(p)],
    ]);
    return runShader({ source, vertices, texture: dense().path("texture") });
  }
  const somePoints = () => readCsv(dense().text("dust")).filter((_, i) => i % 8 === 0);

  it("keeps each point on a cut face of its shard", () => {
    const simulation = simulationOf(dense());
    const corners = readObj(dense().text("obj")).filter((corner) => corner.uv[0] > 0);
    const faces = dense().manifest.shards.map(() => []);
    for (let i = 0; i < corners.length; i += 3) {
      const shard = Math.floor(corners[i].uv[1] * faces.length);
      const posed = corners
        .slice(i, i + 3)
        .map((c) => new Vector3(...simulation.place(50, shard, c.position)));
      faces[shard].push(new Triangle(...posed));
    }
    const points = somePoints();
    for (const [i, { attached }] of playDust(points, () => 50 / 30).entries()) {
      const point = new Vector3(...attached);
      const gaps = faces[points[i].shard].map((face) =>
        face.closestPointToPoint(point, new Vector3()).distanceTo(point),
      );
      assert.ok(Math.min(...gaps) <= 0.0005);
    }
  });

  it("lets each point drift from where it was born", () => {
    const points = somePoints();
    const born = playDust(points, (p) => p.time);
    const later = playDust(points, (p) => p.time + 0.5);
    for (const { attached, drifting } of born) assert.ok(distance(attached, drifting) < 1e-5);
    const gone = later.filter(({ attached, drifting }) => distance(attached, drifting) > 0.1);
    assert.ok(gone.length > 0.8 * points.length);
    assert.ok(later.every(({ drifting }, i) => distance(drifting, born[i].drifting) < 4));
  });
});
