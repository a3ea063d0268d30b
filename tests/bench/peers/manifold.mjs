// Cuts an OBJ mesh into Voronoi cells with Manifold, and prints the time as JSON.
//
//   node manifold.mjs MESH SITES
//
// The time runs from importing the mesh to reading the shards back. It leaves out finding the
// cells, which the voro++ program does, to six digits.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import loadManifold from 'manifold-3d';

/** @typedef {[number, number, number]} Point */

/**
 * Positions that are equal become one, and polygons become fans.
 * @param {string} path
 */
function readObj(path) {
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {number[]} */
  const welded = [];
  /** @type {number[]} */
  const coordinates = [];
  /** @type {number[]} */
  const corners = [];
  for (const line of readFileSync(path, 'utf8').split('\n')) {
    const [key, ...words] = line.trim().split(/\s+/);
    if (key === 'v') {
      const point = words.slice(0, 3).map(Number);
      const index = known.get(point.join()) ?? (coordinates.push(...point) - 3) / 3;
      known.set(point.join(), index);
      welded.push(index);
    } else if (key === 'f') {
      const face = words.map((word) => parseInt(word, 10)).map((i) => welded.at(i > 0 ? i - 1 : i) ?? 0);
      for (let i = 2; i < face.length; i++) corners.push(face[0], face[i - 1], face[i]);
    }
  }
  return { coordinates, corners };
}

/**
 * The corners of each site's cell, in a box a little larger than the mesh.
 * @param {string} sites
 * @param {number[]} coordinates
 */
function cellsOf(sites, coordinates) {
  const box = [0, 1, 2].flatMap((axis) => {
    const sorted = Float64Array.from(coordinates.filter((_, i) => i % 3 === axis)).sort();
    const [low, high] = [sorted[0], sorted[sorted.length - 1]];
    return [low - 0.05 * (high - low), high + 0.05 * (high - low)];
  });
  const numbered = readFileSync(sites, 'utf8').trim().split('\n').map((line, i) => `${i} ${line}\n`);
  const input = `${sites}.numbered`;
  writeFileSync(input, numbered.join(''));
  execFileSync('voro++', ['-c', '%P', ...box.map(String), input]);
  return readFileSync(`${input}.vol`, 'utf8').trim().split('\n').map((cell) =>
    cell.trim().split(' ').map((corner) => /** @type {Point} */ (corner.slice(1, -1).split(',').map(Number))));
}

const library = await loadManifold();
library.setup();
const { coordinates, corners } = readObj(process.argv[2]);
const cells = cellsOf(process.argv[3], coordinates);
const mesh = new library.Mesh({
  numProp: 3, vertProperties: Float32Array.from(coordinates), triVerts: Uint32Array.from(corners),
});

const start = performance.now();
const solid = new library.Manifold(mesh);
const shards = [];
let volume = 0;
for (const cell of cells) {
  const hull = library.Manifold.hull(cell);
  const shard = solid.intersect(hull);
  shards.push(shard.getMesh());
  volume += shard.volume();
  hull.delete();
  shard.delete();
}
console.log(JSON.stringify({
  seconds: (performance.now() - start) / 1000,
  triangles: corners.length / 3,
  shards: shards.length,
  volume_error: volume / solid.volume() - 1,
}));
