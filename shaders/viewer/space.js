/** @typedef {[number, number, number]} Vector */

/** `a` plus `scale` times `b`. @type {(a: Vector, b: Vector, scale: number) => Vector} */
export const along = (a, b, scale) => [a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const minus = (a, b) => along(a, b, -1);

/** @type {(a: Vector, scale: number) => Vector} */
export const scaled = (a, scale) => along([0, 0, 0], a, scale);

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector) => Vector} */
export const unit = (a) => scaled(a, 1 / (Math.hypot(...a) || 1));

/**
 * @param {number[][]} path Per frame: x, y, z and a quaternion. The last holds.
 * @param {number} frame
 */
export function poseOn(path, frame) {
  const at = (/** @type {number} */ whole) => path[Math.min(whole, path.length - 1)] ?? [];
  const [before, after] = [at(Math.floor(frame)), at(Math.floor(frame) + 1)];
  const side = Math.sign(before.slice(3).reduce((sum, value, k) => sum + value * after[k + 3], 0)) || 1;
  const pose = before.map((value, k) => value + (after[k] * (k < 3 ? 1 : side) - value) * (frame % 1));
  const length = Math.hypot(...pose.slice(3));
  return { position: /** @type {Vector} */ (pose.slice(0, 3)), rotation: pose.slice(3).map((value) => value / length) };
}

/** @type {(quaternion: number[], a: Vector) => Vector} */
export function turned([x, y, z, w], a) {
  const twice = scaled(cross([x, y, z], a), 2);
  return along(along(a, twice, w), cross([x, y, z], twice), 1);
}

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
