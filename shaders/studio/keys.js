// The option tables, as the program lists them, and a recipe's values by their dotted keys.

/**
 * @typedef {object} Key What src/studio/studio_page.cpp writes for one line of a table.
 * @property {string} name
 * @property {string} help
 * @property {string} unit
 * @property {"boolean" | "integer" | "number" | "text" | "path" | "word" | "table"} type
 * @property {number[]} lengths Of the lists around its values, outermost first; 0 is any length.
 * @property {string[]} words
 * @property {number} min
 * @property {number} max
 * @property {string} takes
 * @property {boolean} required
 * @property {boolean} is_range
 * @property {boolean} has_flag
 * @property {boolean} takes_marker
 * @property {any} initial
 * @property {string} by_default
 * @property {{selector: string, words: string[]}[]} conditions
 * @property {boolean} switches
 * @property {string} shorthand
 * @property {Key[]} children
 *
 * @typedef {Record<string, any>} Table
 * @typedef {{key: string, value: any}} Change A null value takes the key out.
 */

/** A table has exactly one of these, if it has a `box` key. */
export const SHAPE_KEYS = ["box", "sphere", "mesh", "plane"];

/**
 * @param {unknown} value
 * @returns {value is Table}
 */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} value
 * @returns {value is import("../viewer/space.js").Vector}
 */
export const isPoint = (value) => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** @type {(table: string, name: string | number) => string} */
export const keyIn = (table, name) => (table ? `${table}.${name}` : String(name));

/** @type {(key: string, table: string) => boolean} */
export const isWithin = (key, table) => key === table || key.startsWith(`${table}.`);

/** @type {(values: any, key: string) => any} */
export const valueAt = (values, key) =>
  key.split(".").reduce((value, step) => (typeof value === "object" ? value?.[step] : undefined), values);

/** Such as "Shard size". @param {string} name */
export const titleOf = (name) =>
  (name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ")).replace(/\b(fps|png|gpu|lods)\b/i, (word) =>
    word.toUpperCase(),
  );

/**
 * The keys of a table that apply to its values. One name may have several forms.
 * @param {Key[]} keys
 * @param {Table} table
 * @returns {Map<string, Key[]>}
 */
export function keysThatApply(keys, table) {
  /** @type {Map<string, Key[]>} */
  const forms = new Map();
  for (const key of keys) {
    const applies = key.conditions.every(({ selector, words }) => {
      const choice = forms.get(selector)?.[0];
      return choice && words.includes(String(table[selector] ?? choice.initial).toLowerCase());
    });
    if (applies) forms.set(key.name, [...(forms.get(key.name) ?? []), key]);
  }
  return forms;
}

/**
 * The values with each short form of a table written out.
 * @param {Key[]} keys
 * @param {Table} written
 * @returns {Table}
 */
export function inFull(keys, written) {
  const table = { ...written };
  for (const key of keys) {
    const value = written[key.name];
    if (key.type !== "table" || value === undefined) continue;
    const full = (/** @type {unknown} */ item) => {
      if (isTable(item)) return inFull(key.children, item);
      if (key.switches && typeof item === "boolean") return { enabled: item };
      return key.shorthand ? { [key.shorthand]: item } : item;
    };
    table[key.name] = key.lengths.length > 0 ? [value].flat().map(full) : full(value);
  }
  return table;
}

/**
 * A copy of the values, as they will be once the program has made the changes.
 * @param {Table} values
 * @param {Change[]} changes
 */
export function withChanges(values, changes) {
  const changed = structuredClone(values);
  for (const { key, value } of changes) {
    const steps = key.split(".");
    const last = steps.pop() ?? "";
    let holder = changed;
    steps.forEach((step, k) => {
      if (typeof holder[step] !== "object") holder[step] = /^\d+$/.test(steps[k + 1] ?? last) ? [] : {};
      holder = holder[step];
    });
    if (value !== null) holder[last] = value;
    else if (Array.isArray(holder)) holder.splice(Number(last), 1);
    else delete holder[last];
  }
  return changed;
}

/**
 * Sets one key of a table, and takes out those that cannot stand beside its new value.
 * @param {Key[]} keys
 * @param {string} path The table's.
 * @param {Table} table
 * @param {string} name
 * @param {unknown} value
 * @returns {Change[]}
 */
export function changesToSet(keys, path, table, name, value) {
  const before = keysThatApply(keys, table);
  const after = keysThatApply(keys, { ...table, [name]: value });
  const rivals = [before.has("box") ? SHAPE_KEYS : [], ["shards", "shard_size"], ["speed", "impulse"]].find((names) =>
    names.includes(name),
  );
  const isOut = (/** @type {string} */ other) =>
    other !== name && ((before.has(other) && !after.has(other)) || (value !== null && rivals?.includes(other)));
  const removals = Object.keys(table).filter(isOut);
  return [{ key: keyIn(path, name), value }, ...removals.map((other) => ({ key: keyIn(path, other), value: null }))];
}

/**
 * The key that an error is about, or "", and the error without its file and line.
 * @param {string} error
 * @param {Key[]} keys
 * @param {Table} values
 */
export function blameOf(error, keys, values) {
  const message = error.replace(/^.*?\.toml(, line \d+)?: /i, "");
  const named = /^(?:unknown key ")?([a-z_0-9.]+)(?:[:"]| must| is missing| applies| has no)/.exec(message)?.[1] ?? "";
  if (!keys.some(({ name }) => isWithin(named, name)))
    return { key: "", message: /is not valid TOML/.test(error) ? error : message };
  let key = "";
  for (const step of named.split(".")) {
    // [name] stands for one [[name]].
    if (key && Array.isArray(valueAt(values, key)) && !/^\d+$/.test(step)) key += ".0";
    key = keyIn(key, step);
  }
  return { key, message };
}
