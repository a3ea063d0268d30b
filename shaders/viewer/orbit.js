import { along, axesAt, dot, matrixOf, minus, unit } from "./space.js";

/**
 * @typedef {import("./space.js").Vector} Vector
 * @typedef {{origin: Vector, direction: Vector}} Ray
 *
 * @typedef {object} View
 * @property {Vector} target
 * @property {number} distance
 * @property {number} yaw Radians.
 * @property {number} pitch Radians.
 * @property {number} zoom The focal length over half the picture's height.
 */

/** A view, in a picture whose size is in CSS pixels. */
export class Camera {
  /**
   * @param {View} view
   * @param {number} homeYaw The lights stay with this.
   * @param {number} width
   * @param {number} height
   */
  constructor(view, homeYaw, width, height) {
    const { right, up, back } = axesAt(view.yaw, view.pitch);
    this.right = right;
    this.up = up;
    this.back = back;
    this.homeYaw = homeYaw;
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.target = view.target;
    this.distance = view.distance;
    this.eye = along(view.target, back, view.distance);
    this.near = view.distance / 30;
    const aspect = this.width / this.height;
    // A narrow window zooms out to keep the subject whole.
    this.zoom = view.zoom * Math.min(1, aspect * 0.75);
    this.focalLength = (this.zoom * this.height) / 2;
    this.viewProjection = matrixOf(this.eye, [
      [right, this.zoom / aspect, 0],
      [up, this.zoom, 0],
      [back, -1, -2 * this.near],
      [back, -1, 0],
    ]);
  }

  /** @param {Vector} point */
  depthOf(point) {
    return dot(minus(this.eye, point), this.back);
  }

  /**
   * @param {Vector} point In front of the camera.
   * @returns {[x: number, y: number]}
   */
  project(point) {
    const offset = minus(point, this.eye);
    const scale = this.focalLength / this.depthOf(point);
    return [this.width / 2 + dot(offset, this.right) * scale, this.height / 2 - dot(offset, this.up) * scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Ray}
   */
  rayAt(x, y) {
    const across = along(along([0, 0, 0], this.right, x - this.width / 2), this.up, this.height / 2 - y);
    return { origin: this.eye, direction: unit(along(across, this.back, -this.focalLength)) };
  }
}

/** A press that moves fewer pixels than this is a tap. */
const TAP_SLOP = 5;

/** What a key does, in heights of the picture. */
const KEY_STRIDE = 0.04;

/** A camera that the pointer, fingers and keys move about a target. */
export class Orbit {
  /**
   * @param {HTMLElement} surface
   * @param {() => void} changed
   */
  constructor(surface, changed) {
    this.surface = surface;
    this.changed = changed;
    /** @type {View} */
    this.home = { target: [0, 0, 0], distance: 1, yaw: 0, pitch: 0, zoom: 1 };
    this.view = { ...this.home };
    this.lightYaw = 0;
    /** @type {(event: PointerEvent) => void} */
    this.onTap = () => {};
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** @type {PointerEvent | null} A press that has not yet become a drag. */
    let tap = null;

    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      tap = pointers.size === 1 && event.button === 0 ? event : null;
    };
    surface.onpointerup = surface.onpointercancel = (event) => {
      pointers.delete(event.pointerId);
      if (tap && event.type === "pointerup") this.onTap(event);
      tap = null;
    };
    surface.onpointermove = (event) => {
      const before = pointers.get(event.pointerId);
      if (!before || (tap && Math.hypot(event.x - tap.x, event.y - tap.y) < TAP_SLOP)) return;
      tap = null;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      const dx = (event.x - before.x) / surface.clientHeight;
      const dy = (event.y - before.y) / surface.clientHeight;
      if (other) {
        const gap = (/** @type {PointerEvent} */ from) => 1 + Math.hypot(from.x - other.x, from.y - other.y);
        this.pan(dx / 2, dy / 2);
        this.dolly(gap(before) / gap(event));
      } else if (event.shiftKey || event.buttons > 1) {
        this.pan(dx, dy);
      } else {
        this.turn(dx, dy);
      }
      changed();
    };
    (surface.parentElement ?? surface).onwheel = (event) => {
      if (event.target !== surface && !(event.target instanceof SVGElement)) return;
      event.preventDefault();
      this.dolly(Math.exp(event.deltaY * (event.deltaMode === 0 ? 0.001 : 0.03)));
      changed();
    };
    surface.ondblclick = () => this.reset();
    surface.oncontextmenu = (event) => event.preventDefault();
  }

  reset() {
    this.view = { ...this.home };
    this.lightYaw = this.home.yaw;
    this.changed();
  }

  /** Tells whether the key is the camera's. W, A, S and D go by their place on the keyboard. @param {KeyboardEvent} event */
  press(event) {
    const way = { KeyA: [1, 0], KeyD: [-1, 0], KeyW: [0, 1], KeyS: [0, -1] }[event.code];
    const factor = { "+": 0.85, "=": 0.85, "-": 1 / 0.85, _: 1 / 0.85 }[event.key];
    if (factor) this.dolly(factor);
    else if (event.key.toLowerCase() === "r") this.reset();
    else if (way && event.shiftKey) this.pan(way[0] * KEY_STRIDE, way[1] * KEY_STRIDE);
    else if (way) this.turn(way[0] * KEY_STRIDE, way[1] * KEY_STRIDE);
    else return false;
    this.changed();
    return true;
  }

  /** @param {number} factor */
  dolly(factor) {
    const usual = this.home.distance;
    this.view.distance = Math.max(usual / 100, Math.min(usual * 100, this.view.distance * factor));
  }

  /**
   * @param {number} dx In heights of the picture.
   * @param {number} dy
   */
  turn(dx, dy) {
    this.view.yaw -= 4 * dx;
    this.view.pitch = Math.max(-1.55, Math.min(1.55, this.view.pitch + 4 * dy));
  }

  /**
   * @param {number} dx In heights of the picture.
   * @param {number} dy
   */
  pan(dx, dy) {
    const { right, up, zoom } = this.camera();
    const height = (2 * this.view.distance) / zoom;
    this.view.target = along(along(this.view.target, right, -dx * height), up, dy * height);
  }

  /**
   * @param {number} explode The camera moves out as the shards do.
   * @param {Vector} from
   */
  camera(explode = 0, from = this.view.target) {
    const { target, distance } = this.view;
    const view = {
      ...this.view,
      target: along(target, minus(target, from), explode),
      distance: distance * (1 + explode),
    };
    return new Camera(view, this.lightYaw, this.surface.clientWidth, this.surface.clientHeight);
  }
}
