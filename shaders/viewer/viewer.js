import { decodeMap } from "./finishes.js";
import { Orbit } from "./orbit.js";
import { Stage } from "./stage.js";
import { bytesOf, uploadTexture } from "./webgl.js";

/** Seconds for which playback rests at the start, and at the end. */
const LEAD_IN = 0.5;
const LEAD_OUT = 1;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has lost its element "${id}"`);
  return found;
}

/** @param {import("./stage.js").Bake} bake */
function showFigures(bake) {
  /** @type {(id: string, tag: string, textContent: string) => void} */
  const add = (id, tag, textContent) =>
    element(id, HTMLElement).append(Object.assign(document.createElement(tag), { textContent }));
  document.title = element("name", HTMLElement).textContent = bake.name;
  for (const [label, value] of bake.figures) {
    add("figures", "dt", label);
    add("figures", "dd", value);
  }
  for (const warning of bake.warnings) add("warnings", "li", warning);
  element("dust-label", HTMLElement).hidden = !bake.dust;
}

/** Keeps time, and draws a picture whenever something has changed. */
class Viewer {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Stage} stage
   */
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.stage = stage;
    this.fps = stage.bake.fps;
    /** The seconds of the bake that are played: all of them, or those of one clip. */
    this.span = { start: 0, end: (stage.bake.frame_count - 1) / this.fps, loop: false };
    this.orbit = new Orbit(canvas, stage.bake.view, () => this.requestPicture());
    this.slider = element("time", HTMLInputElement);
    this.slider.max = String(this.span.end);
    this.seconds = -LEAD_IN;
    this.playing = false;
    this.pending = false;
    /** @type {number | null} When the last picture was drawn, in milliseconds, while playing. */
    this.drawnAt = null;

    element("play", HTMLButtonElement).onclick = () => this.setPlaying(!this.playing);
    const menu = element("clip", HTMLSelectElement);
    for (const { name } of stage.bake.clips) menu.add(new Option(name, name));
    menu.hidden = stage.bake.clips.length < 2;
    menu.oninput = () => this.chooseClip(menu.value);
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    window.oninput = window.onresize = () => this.requestPicture();
    window.onkeydown = (event) => this.press(event);
  }

  get shownSeconds() {
    return Math.max(this.span.start, Math.min(this.seconds, this.span.end));
  }

  /** @param {string} name One that no clip has stands for all of them. */
  chooseClip(name) {
    const { clips, frame_count } = this.stage.bake;
    const clip = clips.length === 1 ? clips[0] : clips.find((other) => other.name === name);
    const { first_frame = 0, last_frame = frame_count - 1, loop = false } = clip ?? {};
    this.span = { start: first_frame / this.fps, end: last_frame / this.fps, loop };
    element("clip", HTMLSelectElement).value = clip?.name ?? "";
    this.slider.min = String(this.span.start);
    this.slider.max = String(this.span.end);
    this.seconds = this.span.start - (loop ? 0 : LEAD_IN);
    this.requestPicture();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    this.drawnAt = null;
    if (playing && this.seconds >= this.span.end) this.seconds = this.span.start;
    element("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
    this.requestPicture();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.seconds = seconds;
    this.setPlaying(false);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.target !== document.body && event.target !== this.slider) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) this.seek((Math.round(this.shownSeconds * this.fps) + step) / this.fps);
    else if (event.key === " ") this.setPlaying(!this.playing);
    else return;
    event.preventDefault();
  }

  requestPicture() {
    if (!this.pending) requestAnimationFrame((now) => this.drawPicture(now));
    this.pending = true;
  }

  /** @param {number} now Milliseconds. */
  drawPicture(now) {
    this.pending = false;
    if (this.playing) {
      const elapsed = Math.min((now - (this.drawnAt ?? now)) / 1000, 0.25);
      const moving = this.seconds === this.shownSeconds;
      this.seconds += elapsed * (moving ? Number(element("speed", HTMLSelectElement).value) : 1);
      const { start, end, loop } = this.span;
      if (loop && end > start) this.seconds = start + ((this.seconds - start) % (end - start));
      else if (this.seconds > end + LEAD_OUT) this.seconds = start - LEAD_IN;
      this.drawnAt = now;
      this.requestPicture();
    }
    const seconds = this.shownSeconds;
    this.slider.value = String(seconds);
    element("clock", HTMLOutputElement).value = `${seconds.toFixed(2)} s, frame ${Math.round(seconds * this.fps)}`;

    for (const [side, length] of /** @type {const} */ ([
      ["width", this.canvas.clientWidth],
      ["height", this.canvas.clientHeight],
    ])) {
      const pixels = Math.max(1, Math.round(length * devicePixelRatio));
      if (this.canvas[side] !== pixels) this.canvas[side] = pixels;
    }
    this.stage.draw(this.orbit, {
      seconds,
      explode: Number(element("explode", HTMLInputElement).value),
      byShard: element("by-shard", HTMLInputElement).checked,
      shadows: element("shadows", HTMLInputElement).checked,
      dust: element("dust", HTMLInputElement).checked,
    });
    document.body.dataset["ready"] = "";
  }
}

async function start() {
  const bake = /** @type {import("./stage.js").Bake} */ (JSON.parse(element("bake", HTMLScriptElement).text));
  showFigures(bake);
  const canvas = element("view", HTMLCanvasElement);
  const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
  if (!gl) throw new Error("this browser has no WebGL 2");
  await uploadTexture(gl, bytesOf(bake.texture));
  const images = await Promise.all(bake.images.map((image) => decodeMap(gl, image)));
  const viewer = new Viewer(canvas, new Stage(gl, bake, images));

  const link = new URLSearchParams(location.hash.slice(1));
  viewer.chooseClip(link.get("clip") ?? "");
  const linked = parseFloat(link.get("t") ?? "");
  if (Number.isFinite(linked)) viewer.seek(viewer.span.start + linked);
  else viewer.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

start().catch((/** @type {unknown} */ error) => {
  const fault = element("fault", HTMLElement);
  fault.textContent = `Cannot show the bake: ${error instanceof Error ? error.message : String(error)}`;
  fault.hidden = false;
});
