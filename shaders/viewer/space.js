/** @typedef {[number, number, number]} Vector */

/** `a` plus `scale` times `b`. @type {(a: Vector, b: Vector, scale: number) => Vector} */
export const along = (a, b, scale) => [a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]];

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * The axes of a camera that stands at `yaw` from +Z toward +X and `pitch` above the horizon.
 * @param {number} yaw Radians.
 * @param {number} pitch Radians.
 * @returns {{right: Vector, up: Vector, back: Vector}}
 */
export function axesAt(yaw, pitch) {
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return { right: [cy, 0, -sy], up: [-sy * sp, cp, -cy * sp], back: [sy * cp, sp, cy * cp] };
}

/**
 * A matrix in WebGL's order. Each row is a scaled distance from `origin` along an axis, plus a constant.
 * @param {Vector} origin
 * @param {[axis: Vector, scale: number, constant: number][]} rows
 * @returns {number[]}
 */
export function matrixOf(origin, rows) {
  const columns = /** @type {const} */ ([0, 1, 2]).flatMap((k) => rows.map(([axis, scale]) => axis[k] * scale));
  return [...columns, ...rows.map(([axis, scale, constant]) => constant - scale * dot(axis, origin))];
}
