import { element, messageOf, takesText } from "../viewer/dom.js";
import { along, minus } from "../viewer/space.js";
import { Viewer } from "../viewer/viewer.js";
import { drawsInSoftware } from "../viewer/webgl.js";
import { Handles } from "./handles.js";
import { blameOf, inFull, isPoint, isTable, valueAt, withChanges } from "./keys.js";
import { addressOf, ask, Link } from "./link.js";
import { Panel } from "./panel.js";
import { Shell } from "./raycast.js";
import { Seeds } from "./seeds.js";
import { announce, drawFigures, drawStatus } from "./status.js";
import { Tools } from "./tools.js";

/** Milliseconds without typing, after which the recipe's text is baked. */
const TYPING_PAUSE = 400;

/** Milliseconds for which the intact model waits for a new bake, so that the old motion does not flash by. */
const LONGEST_HOLD = 700;

/**
 * A bake's own page frames its debris. Here the model is what is worked on, and the debris changes with each edit.
 * @param {import("../viewer/stage.js").Model} model
 * @param {import("../viewer/orbit.js").View} view
 */
function viewOfModel({ box: [low, high] }, view) {
  const extent = minus(high, low);
  const target = along(along(low, extent, 0.5), [0, extent[1], 0], -0.08);
  return { ...view, target, distance: 0.64 * Math.hypot(...extent) * view.zoom };
}

/** Joins the parts of the page to the program, which holds the recipe. */
export class Editor {
  /** @param {import("./keys.js").Key[]} keys */
  constructor(keys) {
    this.keys = keys;
    /** @type {import("./keys.js").Table} As written, with short forms in full. */
    this.values = {};
    /** The same without the edits that are on their way, from the last text that was TOML. */
    this.confirmed = this.values;
    /** @type {import("./keys.js").Table} The last that passed its checks, with defaults and markers filled in. */
    this.resolved = {};
    /** @type {{key: string, message: string} | null} */
    this.fault = null;
    this.selected = "";
    this.drawnRecipe = "";
    /** The key that was set last, and so is the likely cause of a fault that names none. */
    this.lastEdited = "";
    this.shown = { number: 0, modelId: "", loading: false };
    /** @type {Shell | null} */
    this.builtShell = null;
    /** @type {Record<"typing" | "holding", ReturnType<typeof setTimeout> | undefined>} */
    this.timers = { typing: undefined, holding: undefined };

    this.viewer = new Viewer();
    this.viewer.drafts = drawsInSoftware(this.viewer.gl);
    this.handles = new Handles(this);
    this.tools = new Tools(this);
    this.panel = new Panel(this);
    this.seeds = new Seeds(this);
    this.text = element("text", HTMLTextAreaElement);
    this.link = new Link(
      (state) => this.take(state),
      (connected) => (element("offline", HTMLElement).hidden = connected),
    );
  }

  /** @returns {import("./starters.js").Setting} */
  get setting() {
    const gravity = this.usualValue("simulation.gravity");
    const { box = /** @type {const} */ ([[0, 0, 0], [1, 1, 1]]), size = 1 } = this.viewer.bake?.model ?? {};
    return { box: [[...box[0]], [...box[1]]], size, gravity: isPoint(gravity) ? gravity : [0, -9.81, 0] };
  }

  get shell() {
    const model = this.viewer.bake?.model;
    return model ? (this.builtShell ??= new Shell(model)) : null;
  }

  /** What is in force for a key. A force with no centre is given one by the simulation. @param {string} key */
  usualValue(key) {
    const value = valueAt(this.resolved, key);
    if (isPoint(value) || !/^force\.\d+\.at$/.test(key))
      return Array.isArray(value) && key.endsWith(".at") && isPoint(value[0]) ? value[0] : value;
    return this.viewer.bake?.motion.guides?.shapes.find((guide) => `${guide.key}.at` === key)?.at;
  }

  start() {
    const orders = { undo: "/undo", redo: "/redo", "undo-fault": "/undo", "take-disk": "/reload" };
    for (const [id, path] of Object.entries(orders)) element(id, HTMLButtonElement).onclick = () => this.order(path);
    element("save", HTMLButtonElement).onclick = () => this.order("/save");
    element("keep-mine", HTMLButtonElement).onclick = () => this.order("/save", { overwrite: true });
    element("export", HTMLButtonElement).onclick = () => this.exportBake().catch((error) => this.report(error));
    element("show-fault", HTMLButtonElement).onclick = () => {
      this.panel.tab = this.fault?.key ? "action" : "text";
      this.panel.reveal(this.fault?.key ?? "");
    };
    this.text.oninput = () => {
      clearTimeout(this.timers.typing);
      this.timers.typing = setTimeout(() => this.sendText(), TYPING_PAUSE);
    };
    this.text.onblur = () => this.sendText();
    addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    this.tools.choose("move");
    return this.link.listen();
  }

  /** Tells whether the key is the studio's. @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const tool = this.tools.buttons[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1];
    if (isCommand && key === "s") {
      if (event.target instanceof HTMLInputElement) event.target.blur(); // Commits what is being typed.
      this.sendText();
      this.order("/save");
    } else if (takesText(event.target) || event.altKey) return false;
    else if (isCommand && (key === "z" || key === "y")) this.order(key === "y" || event.shiftKey ? "/redo" : "/undo");
    else if (isCommand) return false;
    else if (tool) this.tools.choose(tool.value);
    else if (key === "escape" && this.tools.current !== "move") this.tools.choose("move");
    else if ((key === "delete" || key === "backspace") && this.selected.includes(".")) this.remove(this.selected);
    else return false;
    return true;
  }

  sendText() {
    if (this.timers.typing === undefined) return;
    clearTimeout(this.timers.typing);
    this.timers.typing = undefined;
    this.order("/text", { text: this.text.value });
  }

  /** @param {unknown} error */
  report(error) {
    announce(messageOf(error), true);
  }

  /**
   * @param {string} path
   * @param {unknown} [body]
   */
  order(path, body) {
    if (path !== "/edit" && path !== "/save") this.lastEdited = "";
    this.link.order(path, body).catch((error) => this.report(error));
  }

  /** One step to undo. The page shows it at once. @param {import("./keys.js").Change[]} changes */
  change(changes) {
    announce("");
    this.values = withChanges(this.values, changes);
    this.lastEdited = changes.find(({ value }) => value !== null)?.key ?? "";
    this.order("/edit", { changes });
    this.draw();
  }

  /** @param {string} key */
  remove(key) {
    this.selected = "";
    this.change([{ key, value: null }]);
  }

  /**
   * @param {string} key Of a table, or "" for none.
   * @param {boolean} reveals
   */
  select(key, reveals = true) {
    if (reveals && key !== this.selected && /^\w+\.\d+$/.test(this.selected) && !this.selected.startsWith("fracture")) {
      this.panel.opened.delete(this.selected);
    }
    this.selected = key;
    if (reveals) this.panel.reveal(key);
    this.draw();
  }

  /**
   * Things are placed on the model as it stands, so it is shown whole during a drag and while a tool is in hand.
   * @param {boolean} dragging
   * @param {boolean} awaitsBake
   */
  holdIntact(dragging, awaitsBake = false) {
    clearTimeout(this.timers.holding);
    this.timers.holding = awaitsBake ? setTimeout(() => this.holdIntact(false), LONGEST_HOLD) : undefined;
    this.viewer.setIntact(dragging || awaitsBake || this.tools.current !== "move");
  }

  draw() {
    this.drawnRecipe = "";
    this.tools.drawHint();
    this.panel.draw();
    this.viewer.requestPicture();
  }

  /** @param {import("./link.js").State} state */
  take(state) {
    this.fetchBake(state).catch((error) => this.viewer.fail(error));
    if (state.values) this.confirmed = inFull(this.keys, state.values);
    this.values = this.confirmed;
    this.resolved = state.resolved ?? {};
    if (this.selected.includes(".") && this.selected !== "fracture.0" && !isTable(valueAt(this.values, this.selected)))
      this.selected = "";
    // A fault stays on screen until a bake has ended without it.
    if (!state.baking) {
      const { key, message } = blameOf(state.error, this.keys, this.values);
      this.fault = state.error ? { key: key || (state.values ? this.lastEdited : ""), message } : null;
    }
    element("recipe-fault", HTMLElement).hidden = !this.fault;
    element("fault-text", HTMLElement).textContent = this.fault?.message ?? "";
    element("undo-fault", HTMLElement).hidden = !state.can_undo;
    if (this.timers.typing === undefined && this.text.value !== state.text) this.text.value = state.text;
    drawStatus(state);
    this.seeds.draw(state);
    this.viewer.awaitsBake = Boolean(state.baking);
    // Most news is only of progress.
    const recipe = JSON.stringify([this.values, this.resolved, this.fault]);
    if (recipe !== this.drawnRecipe) this.draw();
    this.drawnRecipe = recipe;
  }

  /** @param {import("./link.js").State} state */
  async fetchBake(state) {
    const { shown, viewer } = this;
    if (shown.loading || state.bake <= shown.number) return;
    shown.loading = true;
    try {
      /** @type {{number: number, model_id: string, model: import("../viewer/stage.js").Model | null, motion: import("./status.js").LiveMotion}} */
      const { number, model_id, model, motion } = await ask(addressOf("/bake", { model: shown.modelId }));
      shown.number = number;
      const drawn = model ?? /** @type {NonNullable<Viewer["bake"]>} */ (viewer.bake).model;
      viewer.grid = 10 ** Math.round(Math.log10(drawn.size / 6));
      await viewer.show(drawn, motion, viewOfModel(drawn, viewer.bake ? viewer.orbit.home : motion.view));
      shown.modelId = model_id;
      if (model) this.builtShell = null;
      if (this.timers.holding !== undefined) this.holdIntact(false);
      drawFigures(motion, (key) => this.panel.reveal(key));
      this.panel.draw();
      // After the picture that show() asked for.
      requestAnimationFrame(() => (document.body.dataset["bake"] = String(number)));
    } finally {
      shown.loading = false;
    }
    if (this.link.state) await this.fetchBake(this.link.state);
  }

  async exportBake() {
    this.sendText();
    await this.link.queue;
    /** @type {{folder: string, files: string[], warnings: string[]}} */
    const { folder, files, warnings } = await ask(addressOf("/export"), {});
    const listed = [...element("warning-list", HTMLElement).children].map((item) => item.textContent);
    const fresh = warnings.filter((warning) => !listed.includes(warning));
    announce(
      [`Saved the recipe, and wrote ${files.length} files to ${folder}`, ...fresh].join("\nWarning: "),
      fresh.length > 0,
    );
  }
}
