// The recipe as cards of keys, made from the option tables.

import { element, make } from "../viewer/dom.js";
import { fieldFor, fieldKind, scrubWith } from "./fields.js";
import { Keeper, setChildren } from "./keeper.js";
import { changesToSet, isTable, isWithin, keyIn, keysThatApply, titleOf, valueAt } from "./keys.js";
import { starterTable } from "./starters.js";
import { kindOf, nameOf } from "./things.js";

/**
 * @typedef {import("./keys.js").Key} Key
 * @typedef {import("./keys.js").Table} Table
 */

/** The tables of each tab, in order. Any other goes at the end of the first, and "" holds the keys outside all tables. */
const TAB_TABLES = {
  action: [
    "force",
    "projectile",
    "anchor",
    "collider",
    "bonds",
    "simulation",
    "hold",
    "dynamic",
    "stage",
    "shrink",
    "rebuild",
  ],
  cracks: ["material", "fracture", "part", "chips", "joint"],
  output: ["output", "budget", "model", "repair", ""],
  otherCommands: ["convert", "sample"],
};

/** Shown first, and without asking, as are the keys that a table must have. */
const COMMON_KEYS = ["type", "base", "pattern", "name", "objects", "material", "shards", "shard_size", "size", "speed", "at", "radius",
  "velocity", "mass", "time", "box", "fixed", "frames", "fps", "overload", "encoding", "tolerance", "targets", "emit", "scale", "up",
  "seed", "max_png_bytes", "max_gpu_bytes", "max_triangles", "count", "noise", "impulse", "ends", "axis"];

/** A table with no more keys than this shows them all. */
const FEW_KEYS = 4;

const OPEN_AT_FIRST = ["material", "fracture.0", "output", "budget"];

/** @param {string} key */
const tabOf = (key) =>
  Object.entries(TAB_TABLES).find(([, tables]) => tables.includes(key.split(".")[0]))?.[0] ?? "action";

export class Panel {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Keeper<object>} */
    this.keeper = new Keeper();
    this.tab = "action";
    this.opened = new Set(OPEN_AT_FIRST);
    /** @type {Set<string>} The cards that show their rarer keys. */
    this.expanded = new Set();
    this.search = element("search", HTMLInputElement);
    this.search.oninput = () => this.draw();
    for (const button of element("tabs", HTMLElement).querySelectorAll("button")) {
      button.onclick = () => {
        this.tab = button.value;
        this.search.value = "";
        this.draw();
        element("cards", HTMLElement).scrollTop = 0;
      };
    }
  }

  get query() {
    return this.search.value.trim().toLowerCase().replaceAll("_", " ");
  }

  /** Brings a key or a table into view. @param {string} key */
  reveal(key) {
    const isLoose = this.editor.keys.some(({ name, type }) => name === key && type !== "table");
    if (this.tab !== "text") this.tab = tabOf(isLoose ? "" : key);
    this.search.value = "";
    const steps = key.split(".");
    for (let k = isLoose ? 0 : 1; k <= steps.length; k++) this.opened.add(steps.slice(0, k).join("."));
    this.draw();
    const find = () => document.querySelector(`#cards [data-key="${CSS.escape(key)}"]`);
    if (!find()) this.expanded.add(steps.slice(0, -1).join("."));
    this.draw();
    find()?.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const { keys, values, fault } = this.editor;
    const showsText = this.tab === "text";
    for (const button of element("tabs", HTMLElement).querySelectorAll("button")) {
      button.ariaPressed = String(button.value === this.tab && !this.query);
      button.classList.toggle("faulty", Boolean(fault?.key) && tabOf(fault?.key ?? "") === button.value);
    }
    element("text", HTMLElement).hidden = !showsText;
    element("cards", HTMLElement).hidden = this.search.hidden = showsText;
    if (showsText) return;

    this.keeper.begin();
    const order = Object.values(TAB_TABLES).flat();
    const rank = (/** @type {Key} */ { name }) => (order.includes(name) ? order.indexOf(name) : order.length);
    const isShown = (/** @type {string} */ name) =>
      this.query ? tabOf(name) !== "otherCommands" : tabOf(name) === this.tab;
    const tables = keys.filter((key) => key.type === "table" && isShown(key.name)).sort((a, b) => rank(a) - rank(b));
    const cards = tables.flatMap((key) => this.tables(key, keys, "", values));
    const loose = {
      ...keys[0],
      name: "recipe",
      help: "Its model, its name and its seed.",
      children: keys.filter((key) => key.type !== "table"),
    };
    if (isShown("")) cards.push(...this.card(loose, "", values, false));
    const adders = cards.filter((card) => card.classList.contains("add"));
    const shelf = this.keeper.get("shelf", () => make("div", { className: "shelf" }));
    setChildren(shelf, adders);
    const nothing = this.keeper.get("nothing", () =>
      make("p", { className: "about" }, "No key has that in its name or its help."),
    );
    setChildren(
      element("cards", HTMLElement),
      cards.length > 0 ? [shelf, ...cards.filter((card) => !adders.includes(card))] : [nothing],
    );
  }

  /**
   * The cards of a key that is a table or a list of them, and the button that adds one.
   * @param {Key} key
   * @param {Key[]} siblings
   * @param {string} above The path of the table that it is in.
   * @param {Table} holder
   * @returns {HTMLElement[]}
   */
  tables(key, siblings, above, holder) {
    const path = keyIn(above, key.name);
    const value = holder[key.name];
    const isList = key.lengths.length > 0;
    if (!isList && (isTable(value) || !above || key.switches || key.shorthand)) {
      return this.card(key, path, isTable(value) ? value : null, Boolean(above) && isTable(value));
    }
    // A recipe with no cut of its own is given the usual one.
    const implied = path === "fracture" && !value && this.editor.resolved[path] ? [{}] : [];
    /** @type {Table[]} */
    const items = isList && Array.isArray(value) ? value.filter(isTable) : implied;
    const cards = items.flatMap((item, k) => this.card(key, keyIn(path, k), item, items !== implied));
    if (this.query && !this.matches(key)) return cards;

    const button = this.keeper.get(`add ${path}`, () =>
      make("button", { type: "button", className: "add", title: key.help }, `+ ${nameOf(key.name, {})}`),
    );
    button.dataset["add"] = path;
    button.onclick = () => {
      const table = starterTable(key, items.length, this.editor.setting);
      const own = isList ? keyIn(path, items.length) : path;
      const first = items === implied && items.length > 0 ? [{ key: keyIn(path, 0), value: {} }] : [];
      this.editor.change(
        isList ? [...first, { key: own, value: table }] : changesToSet(siblings, above, holder, key.name, table),
      );
      this.editor.select(own);
    };
    return [...cards, button];
  }

  /** @param {Key} key */
  matches(key) {
    return `${key.name.replaceAll("_", " ")} ${key.help}`.toLowerCase().includes(this.query);
  }

  /**
   * @param {Key} key
   * @param {string} path
   */
  createCard(key, path) {
    const title = make("b");
    const gist = make("small");
    const opener = make("button", { type: "button", className: "opener" }, make("i"), title, gist);
    const toggle = make("input", {
      type: "checkbox",
      role: "switch",
      ariaLabel: titleOf(key.name),
      hidden: !key.switches,
    });
    const remove = make(
      "button",
      { type: "button", className: "quiet remove", title: "Remove", ariaLabel: `Remove ${path}` },
      "\u00d7",
    );
    const about = make("p", { className: "about" }, key.help.replace(/`/g, ""));
    const fault = make("p", { className: "fault", role: "alert" });
    const more = make("button", { type: "button", className: "quiet more" });
    const shelf = make("div", { className: "shelf" });
    const body = make("div", { className: "body" });
    const card = make("section", {}, make("header", {}, opener, toggle, remove), fault, body);
    card.dataset["key"] = path;
    const flip = (/** @type {Set<string>} */ set) => set.delete(path) || set.add(path);
    opener.onclick = () => {
      flip(this.opened);
      this.editor.select(this.opened.has(path) ? path : "", false);
    };
    more.onclick = () => {
      flip(this.expanded);
      this.draw();
    };
    remove.onclick = () => this.editor.remove(path);
    return { card, opener, title, gist, toggle, remove, about, fault, more, shelf, body };
  }

  /**
   * @param {Key} key
   * @param {string} path
   * @param {Table | null} written Null if the recipe lacks it.
   * @param {boolean} removable
   * @returns {HTMLElement[]}
   */
  card(key, path, written, removable) {
    const { editor, query } = this;
    const table = written ?? {};
    const parts = this.keeper.get(`card ${path}`, () => this.createCard(key, path));
    const isOpen =
      Boolean(query) || this.opened.has(path) || (path.includes(".") && isWithin(editor.fault?.key ?? "", path));
    const isOn = !key.switches || (written !== null && table["enabled"] !== false);
    const { rows, hidden } = isOpen ? this.rows(key, path, table) : { rows: [], hidden: 0 };
    if (query && rows.length === 0) return [];

    const count = key.lengths.length > 0 ? valueAt(editor.values, path.replace(/\.\d+$/, ""))?.length : 0;
    const isMarked = Boolean(path) && isWithin(editor.selected, path);
    parts.card.className = `card ${kindOf(path)}${isOn ? "" : " off"}${isMarked ? " selected" : ""}`;
    parts.opener.ariaExpanded = String(isOpen);
    parts.opener.title = key.help;
    parts.title.textContent = nameOf(key.name, table) + (count > 1 ? ` ${Number(path.split(".").at(-1)) + 1}` : "");
    parts.gist.textContent = gistOf(key, table);
    parts.remove.hidden = !removable || key.switches;
    parts.toggle.checked = isOn;
    parts.toggle.onchange = () => {
      const hasKeys = Object.keys(table).some((name) => name !== "enabled");
      if (hasKeys) editor.change([{ key: keyIn(path, "enabled"), value: isOn ? false : null }]);
      else editor.change([{ key: path, value: isOn ? null : starterTable(key, 0, editor.setting) }]);
    };
    // A fault that no row has taken is shown by the nearest card.
    const { fault } = editor;
    const isMine =
      fault &&
      fault.key &&
      isWithin(fault.key, path) &&
      !rows.some((row) => isWithin(fault.key, row.dataset["key"] ?? "?"));
    parts.fault.textContent = isMine ? fault.message : "";
    parts.more.textContent = hidden > 0 ? `${hidden} more\u2026` : "Fewer";
    parts.body.hidden = !isOpen;
    const adders = rows.filter((row) => row.classList.contains("add"));
    setChildren(parts.shelf, adders);
    const more = !query && (hidden > 0 || this.expanded.has(path)) ? [parts.more] : [];
    setChildren(parts.body, [parts.about, ...rows.filter((row) => !adders.includes(row)), parts.shelf, ...more]);
    return [parts.card];
  }

  /**
   * @param {Key} owner
   * @param {string} path
   * @param {Table} table
   */
  rows(owner, path, table) {
    const all = [...keysThatApply(owner.children, table).values()].filter(
      ([{ name }]) => !(owner.switches && name === "enabled"),
    );
    // A cut's radius matters to few patterns.
    const common = COMMON_KEYS.filter((name) => name !== "radius" || owner.name !== "fracture");
    const rank = (/** @type {Key[]} */ [key]) =>
      common.includes(key.name) ? common.indexOf(key.name) : key.required ? 98 : 99;
    if (all.length > FEW_KEYS) all.sort((a, b) => rank(a) - rank(b));
    let hidden = 0;
    const rows = all.flatMap((forms) => {
      const { name } = forms[0];
      const value = table[name];
      const nested = forms.find(({ type }) => type === "table");
      const plain = forms.filter(({ type }) => type !== "table");
      const isWanted = all.length <= FEW_KEYS || rank(forms) < 99 || value !== undefined || this.expanded.has(path);
      if (!this.query && !isWanted) {
        hidden++;
        return [];
      }
      const isRow = !nested || (plain.length > 0 && !isTable(value)) || typeof value === "string";
      const isFound = !this.query || forms.some((key) => this.matches(key)) || owner.name.includes(this.query);
      const row = isRow && isFound ? [this.row(plain.length > 0 ? plain : forms, owner, path, table)] : [];
      return nested && typeof value !== "string" ? [...row, ...this.tables(nested, owner.children, path, table)] : row;
    });
    return { rows, hidden };
  }

  /**
   * @param {Key[]} forms
   * @param {Key} owner
   * @param {string} above
   * @param {Table} table
   */
  row(forms, owner, above, table) {
    const { editor } = this;
    const [key] = forms;
    const path = keyIn(above, key.name);
    const value = table[key.name];
    const kind = fieldKind(forms, value);
    const parts = this.keeper.get(`row ${path} ${kind} ${key.words} ${key.help}`, () => {
      const commit = (/** @type {unknown} */ next) =>
        editor.change(
          changesToSet(
            owner.children,
            above,
            (above ? valueAt(editor.values, above) : editor.values) ?? {},
            key.name,
            next,
          ),
        );
      const field = fieldFor(forms, kind, commit);
      const label = make(
        "span",
        { className: "label", title: key.help },
        titleOf(key.name),
        make("small", {}, key.unit.replace("^2", "\u00b2").replace("^3", "\u00b3")),
      );
      if (kind === "number" && field.control instanceof HTMLInputElement) scrubWith(label, field.control, key);
      const clear = make(
        "button",
        {
          type: "button",
          className: "quiet clear",
          title: "Back to the default",
          ariaLabel: `Reset ${path}`,
          tabIndex: -1,
        },
        "\u21ba",
      );
      clear.onclick = () => commit(null);
      const notes = [
        key.help,
        key.by_default && `Default: ${key.by_default}.`,
        key.takes_marker && "It can be the name of a marker in the model.",
      ];
      const help = make("p", { className: "help" }, notes.filter(Boolean).join(" ").replace(/`/g, ""));
      const fault = make("p", { className: "fault", role: "alert" });
      const row = make("div", { className: `row ${kind}-row` }, label, field.control, clear, fault);
      row.onpointerenter = () => element("help", HTMLElement).replaceChildren(make("code", {}, path), help);
      row.addEventListener("focusin", () => row.dispatchEvent(new Event("pointerenter")));
      row.dataset["key"] = path;
      return { row, field, clear, fault };
    });
    parts.field.show(value, editor.usualValue(path) ?? key.initial);
    parts.row.classList.toggle("set", value !== undefined);
    parts.clear.disabled = value === undefined || key.required;
    parts.fault.textContent = editor.fault && isWithin(editor.fault.key, path) ? editor.fault.message : "";
    return parts.row;
  }
}

/**
 * A few of a table's values, for when its card is shut.
 * @param {Key} key
 * @param {Table} table
 */
function gistOf(key, table) {
  const shown = key.children.filter(
    ({ name, is_range }) => !is_range && name !== "type" && name !== "enabled" && name in table,
  );
  const texts = shown.flatMap(({ name, unit }) => {
    const value = name === "material" ? table[name].base : table[name];
    if (typeof value === "number") return `${name.replaceAll("_", " ")} ${value}${unit && ` ${unit}`}`;
    if (value === true) return name;
    return [value].flat().every((item) => typeof item === "string") ? [value].flat().join(", ") : [];
  });
  return [...new Set(texts)].join(" \u00b7 ");
}
