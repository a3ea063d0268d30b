// Writes small glTF files that use the format's features on a curved, textured ring.

import { toPng } from "./pictures.js";
import { write } from "./programs.js";

const componentTypes = { Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 };
const types = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };
const turn = 2 * Math.PI;

const dataUri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;

/** 64 pixels a side. `paint(u, v)` gives four fractions. */
function image(paint) {
  const pixel = (i) => paint(((i % 64) + 0.5) / 64, (Math.floor(i / 64) + 0.5) / 64);
  const rgba = Array.from({ length: 64 * 64 }, (_, i) => pixel(i).map((x) => Math.round(255 * x)));
  return { uri: dataUri("image/png", toPng({ width: 64, height: 64, rgba: rgba.flat() })) };
}

const wave = (x) => 0.5 + 0.5 * Math.sin(turn * x);

/** Textures by number. None of them is the same when mirrored or turned. */
export const maps = { color: { index: 0 }, normal: { index: 1 }, data: { index: 2 } };
const images = [
  image((u, v) => [wave(u), wave(v + 0.1), wave(u + 2 * v), wave(2 * u + v)]),
  image((u, v) => [0.3 + 0.4 * wave(2 * u), 0.35 + 0.3 * wave(v + u), 0.9, 1]),
  image((u, v) => [wave(v), 0.4 + 0.5 * wave(u), wave(u - v), 1]),
];

function ringVertices(around, across) {
  return Array.from({ length: (around + 1) * (across + 1) }, (_, n) => {
    const [i, j] = [n % (around + 1), Math.floor(n / (around + 1))];
    const [a, b] = [(turn * (i % around)) / around, (turn * (j % across)) / across];
    const normal = [Math.cos(a) * Math.cos(b), Math.sin(a) * Math.cos(b), Math.sin(b)];
    const position = [Math.cos(a), Math.sin(a), 0].map((x, k) => x + 0.5 * normal[k]);
    const tangent = [-Math.sin(a), Math.cos(a), 0, 1];
    return { position, normal, tangent, uv: [(2 * i) / around, 1 - j / across] };
  });
}

/** A glTF file in the making, with one node, mesh and material, which `change` may add to. */
class Ring {
  constructor(material) {
    const [around, across] = [40, 20];
    this.vertices = ringVertices(around, across);
    this.json = { asset: { version: "2.0" }, buffers: [], bufferViews: [], accessors: [] };
    const quads = Array.from({ length: around * across }, (_, n) => n + Math.floor(n / around));
    const row = around + 1;
    const indices = quads.flatMap((n) => [n, n + 1, n + row + 1, n, n + row + 1, n + row]);
    this.primitive = {
      attributes: {
        POSITION: this.perVertex((v) => v.position),
        NORMAL: this.perVertex((v) => v.normal),
        TEXCOORD_0: this.perVertex((v) => v.uv),
      },
      indices: this.accessor(indices.map((n) => [n]), Uint16Array),
      material: 0,
    };
    this.node = { mesh: 0 };
    Object.assign(this.json, {
      scenes: [{ nodes: [0] }],
      nodes: [this.node],
      meshes: [{ primitives: [this.primitive] }],
      materials: [material],
      images,
      textures: images.map((_, source) => ({ source })),
    });
  }

  view(numbers) {
    const { byteLength } = numbers;
    const uri = dataUri("application/octet-stream", numbers.buffer);
    const buffer = this.json.buffers.push({ byteLength, uri }) - 1;
    return this.json.bufferViews.push({ buffer, byteLength }) - 1;
  }

  accessor(items, Type = Float32Array) {
    const bound = (pick) => items[0].map((_, k) => Math.fround(pick(...items.map((x) => x[k]))));
    const accessor = {
      bufferView: this.view(new Type(items.flat())),
      componentType: componentTypes[Type.name],
      count: items.length,
      type: types[items[0].length],
      min: bound(Math.min),
      max: bound(Math.max),
    };
    return this.json.accessors.push(accessor) - 1;
  }

  perVertex(make, Type) {
    return this.accessor(this.vertices.map(make), Type);
  }
}

/** Returns the file's path. */
export function writeRing(name, material, change = () => {}) {
  const ring = new Ring(material);
  change(ring);
  const used = JSON.stringify(ring.json).match(/(?<=")(KHR|EXT)_\w+(?=":)/g);
  if (used) ring.json.extensionsUsed = [...new Set(used)];
  return write(`${name}.gltf`, JSON.stringify(ring.json));
}
