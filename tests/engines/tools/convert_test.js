// What Blender exports, converted and played on OpenGL, against Blender's own poses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { dense, distance, readObj, simulationOf } from "../support/model.js";
import { once, run, scratch, shatter, sourceRoot, write } from "../support/programs.js";

function blender(script, ...words) {
  const path = join(sourceRoot, "tests/engines/tools", script);
  run("blender", "--background", "--python-exit-code", 1, "--python", path, "--", ...words);
}

/** Each position of each shard once, with where the bake's own shader puts it in each frame. */
function playEveryFrame(bake) {
  const corners = readObj(bake.text("obj"));
  const vertices = [...new Map(corners.map((c) => [`${c.position} ${c.uv[1]}`, c])).values()];
  const source = bake
    .text("vertex_shader")
    .replace(/^in vec3 position;/m, "layout(location = 0) $&")
    .replace(/^in vec2 uv;/m, "layout(location = 1) $&")
    .replace(/^in vec3 normal;/m, "const vec3 normal = vec3(1.0);")
    .replace(/^uniform (float shatterTime;)/m, "layout(location = 2) in $1")
    .replace(/^uniform (mat4 \w+);/gm, "const $1 = mat4(1.0);")
    .replace(/^out (vec3 vNormal)/m, "$1");
  const script = join(sourceRoot, "tests/engines/tools/run_shader.py");
  const { frame_count: count, fps } = bake.manifest;
  const frames = [];

  // A few frames at a time, since the answer comes through a pipe of limited size.
  const batch = Math.max(1, Math.floor(10_000 / vertices.length));
  for (let first = 0; first < count; first += batch) {
    const times = Array.from({ length: Math.min(batch, count - first) }, (_, i) => (first + i) / fps);
    const inputs = times.flatMap((time) => vertices.map((v) => [v.position, v.uv, [time]]));
    const job = JSON.stringify({ source, vertices: inputs, texture: bake.path("texture") });
    const played = JSON.parse(run("/usr/bin/python3", script, write("convert_job.json", job)));
    while (played.length > 0) frames.push(played.splice(0, vertices.length).map((v) => v.vPosition));
  }
  return { vertices, frames };
}

const bodies = once(() => {
  const stem = join(scratch, "bodies");
  blender("blender_bodies.py", stem);
  return { stem, poses: JSON.parse(readFileSync(`${stem}.poses.json`, "utf8")) };
});

for (const [format, encoding] of [
  ["glb", "dense"],
  ["fbx", "keyed"],
]) {
  it(`Blender's 200 rigid bodies play from its ${format} as it simulated them`, () => {
    const { stem, poses } = bodies();
    const fallen = poses[0].filter((point, i) => distance(point, poses.at(-1)[i]) > 0.3);
    assert.ok(fallen.length > 0.9 * poses[0].length, "Blender simulated nothing");

    const bake = shatter("convert", `${stem}.${format}`, "--encoding", encoding);
    const { shard_count, fps, clips, tolerance, warnings } = bake.manifest;
    assert.deepEqual([shard_count, fps, clips.length, warnings], [200, 24, 1, []]);
    const { vertices, frames } = playEveryFrame(bake);
    const twins = vertices.map((v) => poses[0].findIndex((p) => distance(p, v.position) < 1e-4));
    assert.equal(new Set(twins).size, poses[0].length);
    assert.equal(frames.length, poses.length);
    for (const [frame, played] of frames.entries()) {
      const error = Math.max(...played.map((point, v) => distance(point, poses[frame][twins[v]])));
      assert.ok(error <= tolerance, `frame ${frame} is off by ${error}`);
    }
  });
}

it("A skin with several materials survives a trip through Blender's FBX", () => {
  const source = dense();
  const { fps, frame_count, shards } = source.manifest;
  const fbx = join(scratch, "skin.fbx");
  blender("blender_skin.py", source.path("skinned"), fbx, fps, frame_count);
  const bake = shatter("convert", fbx);
  assert.equal(bake.manifest.shard_count, shards.length);

  const twins = bake.manifest.shards.map(({ pivot }) =>
    shards.findIndex((shard) => distance(shard.pivot, pivot) < 1e-3),
  );
  const simulation = simulationOf(source);
  const { vertices, frames } = playEveryFrame(bake);
  assert.equal(frames.length, frame_count);
  for (const [frame, played] of frames.entries()) {
    for (const [v, { position, uv }] of vertices.entries()) {
      const expected = simulation.place(frame, twins[Math.floor(uv[1] * shards.length)], position);
      assert.ok(distance(played[v], expected) <= bake.manifest.tolerance + source.manifest.tolerance);
    }
  }
});
