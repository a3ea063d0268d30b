import { along, axesAt, matrixOf } from "./space.js";

/**
 * @typedef {object} View
 * @property {import("./space.js").Vector} target
 * @property {number} distance
 * @property {number} yaw Radians.
 * @property {number} pitch Radians.
 * @property {number} zoom The focal length over half the picture's height.
 */

/** A camera that the pointer turns about a target. */
export class Orbit {
  /**
   * @param {HTMLElement} surface
   * @param {View} home
   * @param {() => void} changed
   */
  constructor(surface, home, changed) {
    this.home = home;
    this.view = { ...home };
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();

    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    };
    surface.onpointerup = surface.onpointercancel = (event) => pointers.delete(event.pointerId);
    surface.onpointermove = (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      const dx = (event.x - before.x) / surface.clientHeight;
      const dy = (event.y - before.y) / surface.clientHeight;
      if (other) {
        const gap = (/** @type {PointerEvent} */ from) => 1 + Math.hypot(from.x - other.x, from.y - other.y);
        this.dolly(gap(before) / gap(event));
      } else if (event.shiftKey || event.buttons > 1) {
        this.pan(dx, dy);
      } else {
        this.view.yaw -= 4 * dx;
        this.view.pitch = Math.max(-1.55, Math.min(1.55, this.view.pitch + 4 * dy));
      }
      changed();
    };
    surface.onwheel = (event) => {
      event.preventDefault();
      this.dolly(Math.exp(event.deltaY * (event.deltaMode === 0 ? 0.001 : 0.03)));
      changed();
    };
    surface.ondblclick = () => {
      this.view = { ...home };
      changed();
    };
    surface.oncontextmenu = (event) => event.preventDefault();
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
  pan(dx, dy) {
    const { right, up } = axesAt(this.view.yaw, this.view.pitch);
    const height = (2 * this.view.distance) / this.view.zoom;
    this.view.target = along(along(this.view.target, right, -dx * height), up, dy * height);
  }

  /** @param {number} aspect Width over height. A narrow window zooms out to keep the subject whole. */
  camera(aspect) {
    const { right, up, back } = axesAt(this.view.yaw, this.view.pitch);
    const eye = along(this.view.target, back, this.view.distance);
    const zoom = this.view.zoom * Math.min(1, aspect * 0.75);
    const near = this.view.distance / 30;
    const viewProjection = matrixOf(eye, [
      [right, zoom / aspect, 0],
      [up, zoom, 0],
      [back, -1, -2 * near],
      [back, -1, 0],
    ]);
    return { eye, zoom, viewProjection };
  }
}
