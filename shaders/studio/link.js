/**
 * @typedef {{stage: string, fraction: number}} Progress
 *
 * @typedef {object} State What StudioSession::state() in src/studio/session.cpp gives.
 * @property {number} version
 * @property {string} path
 * @property {string} folder
 * @property {string} text
 * @property {import("./keys.js").Table | null} values As they are written; null if the text is not TOML.
 * @property {import("./keys.js").Table | null} resolved
 * @property {boolean} saved
 * @property {boolean} conflict
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Progress | null} baking
 * @property {Progress | null} exporting
 * @property {string} error
 * @property {number} bake The number of the last good one, or 0.
 * @property {number} seed_set
 * @property {{seed: number, failed: boolean}[]} seeds
 */

/** Milliseconds between tries to reach a program that has gone. */
const RETRY_DELAY = 2000;

/**
 * @param {string} path
 * @param {Record<string, string | number>} query
 */
export function addressOf(path, query = {}) {
  const words = new URLSearchParams({ token: new URLSearchParams(location.search).get("token") ?? "" });
  for (const [name, value] of Object.entries(query)) words.set(name, String(value));
  return `${path}?${words}`;
}

/**
 * @param {string} address
 * @param {unknown} [body] With one, it is a POST.
 */
export async function ask(address, body) {
  const post = { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(address, body === undefined ? {} : post);
  if (response.ok) return response.json();
  if (response.status === 400) throw new Error((await response.json()).error);
  throw new Error(response.status === 413 ? "that is too long for a recipe" : `the studio answered ${response.status}`);
}

/** The program's state as it changes, and the orders that change it. */
export class Link {
  /**
   * @param {(state: State) => void} onState Is not called while an order is on its way, so no state undoes one.
   * @param {(connected: boolean) => void} onConnection
   */
  constructor(onState, onConnection) {
    this.onState = onState;
    this.onConnection = onConnection;
    /** @type {State | null} */
    this.state = null;
    this.waiting = 0;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
  }

  /** @param {State} state */
  take(state) {
    if (state.version >= (this.state?.version ?? 0)) this.state = state;
    if (this.waiting === 0 && this.state) this.onState(this.state);
  }

  async listen() {
    for (;;) {
      const state = await ask(addressOf("/state", { after: this.state?.version ?? 0 })).catch(() => null);
      this.onConnection(state !== null);
      if (state) this.take(state);
      else await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
    }
  }

  /**
   * Orders arrive in the order that they were given.
   * @param {string} path
   * @param {unknown} body
   */
  async order(path, body = {}) {
    this.waiting++;
    const sent = this.queue.then(() => ask(addressOf(path), body));
    this.queue = sent.catch(() => {});
    let state = this.state;
    try {
      state = await sent;
    } finally {
      this.waiting--;
      if (state) this.take(state);
    }
  }
}
