// The model that the tests break, and the simulation's own poses to compare playback with.

import { join } from "node:path";

import { maps, writeRing } from "./assets.js";
import { toPng } from "./pictures.js";
import { once, shatter, sourceRoot, write } from "./programs.js";

/** Four different quarters, so that a flipped or turned UV shows. */
const quarters = {
  width: 16,
  height: 16,
  rgba: Array.from({ length: 256 }, (_, i) => {
    const colors = [
      [230, 40, 40],
      [40, 200, 60],
      [50, 80, 230],
      [240, 220, 60],
    ];
    return [...colors[((i % 16) >> 3) + 2 * (i >> 7)], 255];
  }).flat(),
};

/** A leaning L of two materials, away from the origin. No mirror or turn maps it onto itself. */
function stepObj(library) {
  const outline = [
    [0, 0],
    [1.4, 0],
    [1.4, 0.4],
    [0.5, 0.4],
    [0.5, 1.1],
    [0, 1.1],
  ];
  const corners = [0, 1].flatMap((end) =>
    outline.map(([x, y]) => [x + 0.3, y, 0.2 + 0.6 * end + 0.25 * y]),
  );
  const face = (indices) => `f ${indices.map((i) => `${i + 1}/${i + 1}`).join(" ")}`;
  return [
    `mtllib ${library}`,
    ...corners.map((corner) => `v ${corner.join(" ")}`),
    ...corners.map(([x, y]) => `vt ${x / 2} ${0.1 + y / 1.4}`),
    "usemtl painted",
    face([5, 4, 3, 2, 1, 0]),
    face([6, 7, 8, 9, 10, 11]),
    "usemtl plain",
    ...outline.map((_, i) => face([i, (i + 1) % 6, ((i + 1) % 6) + 6, i + 6])),
    "",
  ].join("\n");
}

/** Writes the model with these lines added to its painted material, and returns its path. */
export function writeStep(name, extraLines = "") {
  write("quarters.png", toPng(quarters, { gAMA: [0, 1, 134, 160] }));
  const painted = `newmtl painted\nKd 1 1 1\nmap_Kd quarters.png\n${extraLines}\n`;
  write(`${name}.mtl`, `${painted}newmtl plain\nKd 0.1 0.45 0.5\n`);
  return write(`${name}.obj`, stepObj(`${name}.mtl`));
}

export const step = once(() => writeStep("step"));

const cut = ["--shards", 14, "--seed", 5];

/** Every bake of the step has the same shards and motion. */
export function bakeStep(...flags) {
  return shatter("bake", step(), ...cut, "--frames", 90, "--fps", 30, "--explode", 4, ...flags);
}

export const everyTarget = ["--target", "three,babylon,godot,unity,unreal"];
export const dense = once(() =>
  bakeStep("--emit", "transforms,glb,skinned,dust", ...everyTarget, "--tolerance", 0.0005),
);
export const keyed = once(() =>
  bakeStep("--encoding", "keyed", "--emit", "transforms", ...everyTarget),
);
export const direct = once(() =>
  bakeStep("--encoding", "direct", "--emit", "transforms", ...everyTarget),
);
export const classic = once(() =>
  bakeStep("--encoding", "classic", "--emit", "transforms", ...everyTarget),
);

/** The share of pixels that may differ: eight bits put a shard's edges up to a pixel away. */
export const classicShare = 0.08;

export const hiddenCracks = once(() =>
  bakeStep("--set", "output.hide_cracks=true", ...everyTarget),
);

/** A block that falls whole, splits into chunks and shrinks away, with its cracks hidden. */
export function bakeCrumbling(encoding, ...flags) {
  const recipe = write(
    "crumbling.toml",
    `input = ${JSON.stringify(step())}
    material = "ceramic"
    fracture = [{ shards = 12 }]
    simulation = { frames = 48, fps = 24, ground = -0.6, spin = [40, 90, 20] }
    bonds = { strength = 3e4 }
    shrink = { duration = 0.5 }
    output = { hide_cracks = true }`,
  );
  return shatter("bake", recipe, "--encoding", encoding, ...flags);
}

export const vaseLevels = once(() =>
  shatter(
    "bake",
    join(sourceRoot, "samples/vase.obj"),
    ...["--shards", 6, "--frames", 30, "--fps", 30, "--scale", 4, "--lods", "1500,400"],
    ...["--emit", "meshopt,final", ...everyTarget],
  ),
);

export function bakeBent(...flags) {
  return shatter("bake", join(sourceRoot, "tests/encode/sagging_bar.toml"), ...flags);
}

export const saggingBar = once(() =>
  bakeBent("--emit", "meshopt,final,skinned,transforms", ...everyTarget),
);

/** A second each of a blast, a loop with an awkward name, and a rebuild. */
export function bakeStaged(...flags) {
  const recipe = `input = ${JSON.stringify(step())}
    stage = [{ name = "blast", duration = 1 }, { name = 'idle "*/ @CHOICES@', duration = 1, loop = true }]
    force = [{ type = "explosion", speed = 3 }, { type = "vortex" }]
    rebuild.duration = 1`;
  return shatter("bake", write("staged.toml", recipe), ...cut, "--fps", 30, ...flags);
}

export const staged = once(() => bakeStaged("--emit", "html,skinned,transforms", ...everyTarget));

/** Times in the clips of staged(), and the frame that each must show. */
export function clipMoments() {
  const names = staged().manifest.clips.map(({ name }) => name);
  return [
    [0, 9, 30],
    [1, 2.2, 36],
    [2, -1, 60],
    [2, 0.5, 75],
    [2, 5, 0],
  ].map(([index, seconds, frame]) => ({ index, clip: names[index], seconds, frame }));
}

export const fractured = once(() => shatter("fracture", step(), ...cut, "--emit", "glb"));

/** The corners of an OBJ's triangles: { position, normal, uv, object, material }. */
export function readObj(text) {
  const lists = { v: [], vt: [], vn: [] };
  const corners = [];
  let object = -1;
  let material = "";
  for (const line of text.split("\n")) {
    const [keyword, ...words] = line.split(" ");
    lists[keyword]?.push(words.map(Number));
    if (keyword === "o") object++;
    if (keyword === "usemtl") material = words.join(" ");
    for (const word of keyword === "f" ? words : []) {
      const [v, vt, vn] = word.split("/").map((number) => number - 1);
      corners.push({
        position: lists.v[v],
        uv: lists.vt[vt],
        normal: lists.vn[vn],
        object,
        material,
      });
    }
  }
  return corners;
}

/** The rows of a CSV of numbers, as objects. */
export function readCsv(text) {
  const [names, ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, Number(row[i])])));
}

export const add = (a, b) => a.map((value, i) => value + b[i]);
export const subtract = (a, b) => a.map((value, i) => value - b[i]);
export const distance = (a, b) => Math.hypot(...subtract(a, b));

function rotate({ qx: x, qy: y, qz: z, qw: w }, v) {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ].map((row) => row[0] * v[0] + row[1] * v[1] + row[2] * v[2]);
}

/** Moves points and directions as a bake's transforms say, without its texture or any shader. */
export function simulationOf(bake) {
  const { shards, shard_count: count } = bake.manifest;
  const rows = readCsv(bake.text("transforms"));
  const pose = (frame, shard) => rows[frame * count + shard];
  return {
    turn: (frame, shard, direction) => rotate(pose(frame, shard), direction),
    place(frame, shard, rest, scale = 1) {
      const { x, y, z } = pose(frame, shard);
      const arm = subtract(rest, shards[shard].pivot).map((value) => value * scale);
      return add([x, y, z], rotate(pose(frame, shard), arm));
    },
  };
}

/** For each material of the step: its look, and its triangles at a frame as flat lists. */
export function posedParts(frame, { textured = true, offset = [0, 0, 0] } = {}) {
  const simulation = simulationOf(dense());
  const corners = readObj(fractured().text("obj"));
  return fractured()
    .text("mtl")
    .split("newmtl ")
    .slice(1)
    .flatMap((text) => {
      const numbers = (key) => text.match(`\n${key} (.*)`)[1].split(" ").map(Number);
      const own = corners.filter((corner) => text.startsWith(`${corner.material}\n`));
      const part = {
        name: text.split("\n")[0],
        color: numbers("Kd"),
        roughness: numbers("Pr")[0],
        map: textured && text.includes("map_Kd") ? "/scratch/quarters.png" : null,
        positions: own.flatMap((c) => add(offset, simulation.place(frame, c.object, c.position))),
        normals: own.flatMap((c) => simulation.turn(frame, c.object, c.normal)),
        uvs: own.flatMap((c) => c.uv),
      };
      return own.length > 0 ? [part] : [];
    });
}

/** A ring with every kind of map, one of them moved and clamped, and a cutout. */
export const mappedRing = once(() => {
  const moved = { extensions: { KHR_texture_transform: { offset: [0.25, 0.5], scale: [2, 3] } } };
  const material = {
    name: "painted ring",
    pbrMetallicRoughness: {
      baseColorFactor: [0.5, 1, 1, 1],
      baseColorTexture: { ...maps.color, ...moved },
      roughnessFactor: 0.25,
      metallicRoughnessTexture: maps.data,
    },
    normalTexture: { ...maps.normal, scale: 2 },
    occlusionTexture: maps.data,
    emissiveTexture: maps.data,
    emissiveFactor: [1, 0.5, 0],
    alphaMode: "MASK",
    alphaCutoff: 0.25,
    extensions: { KHR_materials_sheen: {} },
  };
  const ring = writeRing("ring", material, ({ json }) => {
    json.samplers = [{ wrapS: 33071 }];
    json.textures[0].sampler = 0;
  });
  return shatter("bake", ring, "--shards", 3, "--frames", 2, ...everyTarget);
});
