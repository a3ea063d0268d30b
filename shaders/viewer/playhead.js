import { element } from "./dom.js";

/** Seconds for which playback rests at the start, and at the end. */
const LEAD_IN = 0.5;
const LEAD_OUT = 1;

/** Milliseconds. Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 200;

/** Keeps time, with the controls that set it and the `#t=` and `#clip=` of the address. */
export class Playhead {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Pick<import("./stage.js").Motion, "fps" | "frame_count" | "clips">} */
    this.motion = { fps: 60, frame_count: 1, clips: [] };
    /** The seconds of the bake that are played: all of them, or those of one clip. */
    this.span = { start: 0, end: 0, loop: false };
    this.seconds = -LEAD_IN;
    this.playing = false;
    /** @type {number | null} When the last picture was drawn, in milliseconds, while playing. */
    this.drawnAt = null;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.addressTimer = undefined;

    this.slider = element("time", HTMLInputElement);
    this.menu = element("clip", HTMLSelectElement);
    element("play", HTMLButtonElement).onclick = () => this.setPlaying(!this.playing);
    element("back", HTMLButtonElement).onclick = () => this.step(-1);
    element("forward", HTMLButtonElement).onclick = () => this.step(1);
    this.menu.oninput = () => this.chooseClip(this.menu.value);
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    window.onhashchange = () => this.followAddress();
  }

  get shownSeconds() {
    return Math.max(this.span.start, Math.min(this.seconds, this.span.end));
  }

  /** Keeps the time, and the clip if there still is one of its name. @param {Playhead["motion"]} motion */
  setMotion(motion) {
    const chosen = this.menu.value;
    this.motion = motion;
    this.menu.replaceChildren(new Option("All clips", ""), ...motion.clips.map(({ name }) => new Option(name, name)));
    this.menu.hidden = motion.clips.length < 2;
    this.setSpan(chosen);
  }

  /** @param {string} name One that no clip has stands for all of them. */
  setSpan(name) {
    const { clips, frame_count, fps } = this.motion;
    const clip = clips.length === 1 ? clips[0] : clips.find((other) => other.name === name);
    const { first_frame = 0, last_frame = frame_count - 1, loop = false } = clip ?? {};
    this.span = { start: first_frame / fps, end: last_frame / fps, loop };
    this.menu.value = clip?.name ?? "";
    this.slider.min = String(this.span.start);
    this.slider.max = String(this.span.end);
  }

  /** @param {string} name */
  chooseClip(name) {
    this.setSpan(name);
    this.seconds = this.span.start - (this.span.loop ? 0 : LEAD_IN);
    this.setPlaying(this.playing);
  }

  followAddress() {
    const link = new URLSearchParams(location.hash.slice(1));
    this.chooseClip(link.get("clip") ?? "");
    const linked = parseFloat(link.get("t") ?? "");
    if (Number.isFinite(linked)) this.seek(this.span.start + linked);
    else this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  writeAddress() {
    const link = new URLSearchParams();
    if (!this.menu.hidden && this.menu.value) link.set("clip", this.menu.value);
    if (!this.playing) link.set("t", String(Number((this.shownSeconds - this.span.start).toFixed(4))));
    const address = new URL(location.href);
    address.hash = String(link);
    // A page in a sandbox has no address of its own.
    if (address.href !== location.href && address.protocol !== "about:") history.replaceState(null, "", address);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    this.drawnAt = null;
    if (playing && this.seconds >= this.span.end) this.seconds = this.span.start;
    element("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => this.writeAddress(), ADDRESS_DELAY);
    this.changed();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.seconds = seconds;
    this.setPlaying(false);
  }

  /** @param {number} frames */
  step(frames) {
    const { fps } = this.motion;
    this.seek((Math.round(this.shownSeconds * fps) + frames) / fps);
  }

  /** Tells whether the key is the playhead's. @param {KeyboardEvent} event */
  press(event) {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (frames) this.step(frames * (event.shiftKey ? 10 : 1));
    else if (event.key === "Home") this.seek(this.span.start);
    else if (event.key === "End") this.seek(this.span.end);
    else if (event.key === " ") this.setPlaying(!this.playing);
    else return false;
    return true;
  }

  /** Moves on to a picture, and shows its time. @param {number | null} now Milliseconds, or null to wait. */
  advance(now) {
    if (this.playing && now !== null) {
      const elapsed = Math.min((now - (this.drawnAt ?? now)) / 1000, 0.25);
      const moving = this.seconds === this.shownSeconds;
      this.seconds += elapsed * (moving ? Number(element("speed", HTMLSelectElement).value) : 1);
      const { start, end, loop } = this.span;
      if (loop && end > start) this.seconds = start + ((this.seconds - start) % (end - start));
      else if (this.seconds > end + LEAD_OUT) this.seconds = start - LEAD_IN;
      this.changed();
    }
    this.drawnAt = now;
    const seconds = this.shownSeconds;
    this.slider.value = String(seconds);
    element("clock", HTMLOutputElement).value =
      `${seconds.toFixed(2)} s, frame ${Math.round(seconds * this.motion.fps)}`;
  }
}
