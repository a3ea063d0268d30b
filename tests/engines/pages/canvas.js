// What the pages of both engines share, so that they draw the same scene.

export const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 150 });
export const sunFrom = [-5, 7, 0.5];
export const fieldOfView = 0.7;

/** What has just been drawn, with the top row first. */
export function readCanvas() {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  const bytes = context.getImageData(0, 0, width, height).data;
  return { width, height, base64: btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")) };
}
