import { element, messageOf, showFault, takesText } from "./dom.js";
import { drawGuides } from "./guides.js";
import { Orbit } from "./orbit.js";
import { Playhead } from "./playhead.js";
import { Stage } from "./stage.js";

/** Milliseconds without a change, after which a draft is drawn again in full. */
const DRAFT_REST = 300;

/** Of a draft's pixels, to those of the screen along one side. */
const DRAFT_SCALE = 0.4;

/** The picture and its controls, which a bake's page and the studio share. It draws whenever something has changed. */
export class Viewer {
  constructor() {
    const canvas = (this.canvas = element("view", HTMLCanvasElement));
    const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("this browser has no WebGL 2");
    this.gl = gl;
    this.stage = new Stage(gl);
    this.orbit = new Orbit(canvas, () => this.requestPicture());
    this.playhead = new Playhead(() => this.requestPicture());
    /** @type {{model: import("./stage.js").Model, motion: import("./stage.js").Motion} | null} */
    this.bake = null;
    this.pending = false;
    /** Shows the model whole and in its place, and holds the playhead meanwhile. */
    this.intact = false;
    /** Metres between the lines of a grid on the ground, or 0 for none. */
    this.grid = 0;
    /** Whether a picture is first drawn small and without shadows, for a browser that has no GPU. */
    this.drafts = false;
    this.awaitsBake = false;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.draftTimer = undefined;
    /** What the canvas holds, so that moving a guide does not draw it again. */
    this.drawn = "";
    /** @type {(camera: import("./orbit.js").Camera, frame: number, shown: boolean) => void} */
    this.drawOverlay = (camera, frame, shown) =>
      drawGuides(element("guide-lines", SVGElement), (shown && this.bake?.motion.guides?.shapes) || [], camera, frame);

    element("controls", HTMLElement).oninput = () => this.requestPicture();
    element("reset", HTMLButtonElement).onclick = () => this.orbit.reset();
    new ResizeObserver(() => this.requestPicture()).observe(canvas);
    this.listenToKeys();

    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Otherwise the browser never gives it back.
      showFault("The browser has taken the GPU from this page. If the picture does not come back, reload it.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.stage = new Stage(gl);
      showFault("");
      if (this.bake) this.show(this.bake.model, this.bake.motion, this.orbit.home).catch((error) => this.fail(error));
    });
  }

  /** @param {unknown} error */
  fail(error) {
    if (!this.gl.isContextLost()) showFault(`Cannot show the bake: ${messageOf(error)}`);
  }

  /**
   * After the first bake, the camera and the playhead stay where they are.
   * @param {import("./stage.js").Model} model
   * @param {import("./stage.js").Motion} motion
   * @param {import("./orbit.js").View} home
   */
  async show(model, motion, home = motion.view) {
    if (!this.gl.isContextLost()) {
      await this.stage.load(model, motion);
      showFault("");
    }
    const before = this.bake;
    this.bake = { model, motion };
    this.drawn = "";
    this.orbit.home = home;
    this.playhead.setMotion(motion);
    element("dust-label", HTMLElement).hidden = !motion.dust;
    element("guides-label", HTMLElement).hidden = !motion.guides;
    element("bonds", HTMLElement).hidden = !motion.guides?.bonds;
    // A model of another scale, or in another place, would be out of view.
    const moved = before?.model.box.flat().some((value, k) => Math.abs(value - model.box.flat()[k]) > model.size / 4);
    if (!before || moved) this.orbit.reset();
    if (!before) {
      element("bonds", HTMLSelectElement).value = motion.guides?.bonds_by ?? "";
      this.playhead.followAddress();
    }
    this.requestPicture();
  }

  /** A control that was reached with Tab keeps its own keys. One that was clicked does not. */
  listenToKeys() {
    let tabbed = false;
    addEventListener("pointerdown", () => (tabbed = false), true);
    addEventListener("keydown", (event) => {
      const { target, key } = event;
      tabbed ||= key === "Tab";
      if (event.ctrlKey || event.metaKey || event.altKey || takesText(target)) return;
      if (tabbed && target instanceof HTMLElement && target !== this.playhead.slider) {
        const own = key === " " ? "button, summary, select, input:not([type=range])" : "select, input[type=range]";
        if (target.matches(own)) return;
      }
      if (!this.playhead.press(event) && !this.orbit.press(event)) return;
      event.preventDefault();
      if (!tabbed && target instanceof HTMLElement) target.blur(); // Some browsers click a button when Space comes up.
    });
  }

  /** @param {boolean} intact */
  setIntact(intact) {
    this.intact = intact;
    this.requestPicture();
  }

  get explode() {
    return this.intact ? 0 : Number(element("explode", HTMLInputElement).value);
  }

  get camera() {
    return this.orbit.camera(this.explode, this.bake?.model.base);
  }

  requestPicture() {
    if (!this.pending) requestAnimationFrame((now) => this.drawPicture(now));
    this.pending = true;
  }

  /**
   * @param {import("./orbit.js").Camera} camera
   * @param {import("./stage.js").Settings} settings
   * @param {boolean} isDraft
   */
  drawStage(camera, settings, isDraft) {
    const { canvas } = this;
    const scale = isDraft ? DRAFT_SCALE : devicePixelRatio;
    const [width, height] = [camera.width, camera.height].map((length) => Math.round(length * scale) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    clearTimeout(this.draftTimer);
    const refine = () => {
      // A picture that is on its way may be another, and a full one would hold it up.
      if (this.pending || this.awaitsBake) this.draftTimer = setTimeout(refine, DRAFT_REST);
      else this.drawStage(camera, settings, false);
    };
    if (isDraft) this.draftTimer = setTimeout(refine, DRAFT_REST);
    canvas.toggleAttribute("data-draft", isDraft);
    try {
      this.stage.draw(camera, { ...settings, shadows: settings.shadows && !isDraft });
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {number} now Milliseconds. */
  drawPicture(now) {
    this.pending = false;
    if (!this.bake || this.gl.isContextLost()) return;
    this.playhead.advance(this.intact ? null : now);
    const { camera, explode } = this;
    const { fps, guides } = this.bake.motion;
    const isChecked = (/** @type {string} */ id) => element(id, HTMLInputElement).checked;
    const bonds = guides?.bonds ? element("bonds", HTMLSelectElement).value : "";
    const seconds = this.intact ? 0 : this.playhead.shownSeconds;
    const settings = {
      seconds,
      explode,
      bonds,
      grid: this.grid,
      byShard: isChecked("by-shard"),
      shadows: isChecked("shadows"),
      dust: isChecked("dust"),
    };
    const picture = JSON.stringify([settings, camera, devicePixelRatio]);
    if (picture !== this.drawn) this.drawStage(camera, settings, this.drafts);
    this.drawn = picture;
    // Guides mark places in the model as it is, not pulled apart.
    this.drawOverlay(camera, seconds * fps, this.intact || (isChecked("guides") && explode === 0));

    const [first, last] = (bonds === "strength" || bonds === "breaks" ? guides?.[bonds] : null) ?? ["", ""];
    element("scale", HTMLElement).hidden = !bonds;
    element("scale-first", HTMLElement).textContent = first;
    element("scale-last", HTMLElement).textContent = last;
    document.body.dataset["ready"] = "";
  }
}
