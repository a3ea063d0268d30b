// Unpacks a texture as the adapters do: node unpack.mjs PNG FLOATS. Writes the texels, padded to a
// square, and prints the shader's constants and the milliseconds that it took.

import { readFileSync, writeFileSync } from "node:fs";

import { loadUnpacked } from "../../shaders/engines/shared.js";

const [png, floats] = process.argv.slice(2);
const url = `data:image/png;base64,${readFileSync(png, "base64")}`;
await fetch(url); // Node loads its web APIs on their first use.
const start = performance.now();
const poses = await loadUnpacked(url);
const milliseconds = performance.now() - start;
if (!poses) process.exit(1);
const square = new Float32Array(4 * poses.width ** 2);
square.set(poses.texels);
writeFileSync(floats, square);
console.log(JSON.stringify({ constants: poses.constants, bytes: poses.texels.byteLength, milliseconds }));
