// Pictures are { width, height, rgba }, with the top row first.

import { crc32, deflateSync } from "node:zlib";

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(data.length, 0);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

/** `extras` maps the types of more chunks to their bytes. */
export function toPng({ width, height, rgba }, extras = {}) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const rows = Array.from({ length: height }, (_, y) =>
    Buffer.from([0, ...rgba.slice(4 * width * y, 4 * width * (y + 1))]),
  );
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    ...Object.entries(extras).map(([type, bytes]) => chunk(type, Buffer.from(bytes))),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** The number of pixels whose red, green and blue pass `test`. */
export function countPixels({ rgba }, test) {
  let count = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    if (test(rgba[at], rgba[at + 1], rgba[at + 2], at)) count++;
  }
  return count;
}

/** The number of pixels that differ by more than rounding would explain. */
export function countDifferences(a, b) {
  const differs = (value, at) => Math.abs(value - b.rgba[at]) > 8;
  return countPixels(
    a,
    (r, g, blue, at) => differs(r, at) || differs(g, at + 1) || differs(blue, at + 2),
  );
}
