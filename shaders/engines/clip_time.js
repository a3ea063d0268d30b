// @ts-check

/**
 * The time of the whole bake that shows a clip `seconds` after its start. A loop goes round, and
 * any other clip holds at its ends.
 * @param {{ name: string, start: number, duration: number, loop: boolean, after: number }[]} clips
 * @param {string} name
 * @param {number} seconds
 */
export function clipTime(clips, name, seconds) {
  const clip = clips.find((other) => other.name === name);
  if (!clip) {
    const names = clips.map((other) => other.name).join(", ");
    throw new Error(`This bake has no clip named "${name}". It has: ${names}.`);
  }
  const { start, duration } = clip;
  if (clip.loop && duration > 0) return start + seconds - duration * Math.floor(seconds / duration);
  return seconds < duration ? start + Math.max(seconds, 0) : clip.after;
}
