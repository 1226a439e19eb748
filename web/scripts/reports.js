// A worker's reports. The game draws what it has heard only when a report says that a drawing is due.

const BETWEEN_DRAWINGS_MS = 400;
// With no core to spare, the page and the worker take turns. The worker rests for this long while the page draws.
const DRAWING_MS = 150;
// A new worker rests for longer, as the page is still answering a click.
const ANSWER_MS = 600;
// The browser then compiles the busiest code again, on the page's core.
const WARM_UP_MS = 2000;

const isCrowded = navigator.hardwareConcurrency <= 2;
let nextDrawing = 0;
let cell;

function rest(milliseconds) {
  // A page that is not isolated has no `SharedArrayBuffer` by that name.
  cell ??= new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
  Atomics.wait(cell, 0, 0, milliseconds);
}

export function beginWorker() {
  if (!isCrowded) return;
  rest(ANSWER_MS);
  nextDrawing = performance.now() + WARM_UP_MS;
}

export function sendReport(json, isLast) {
  const isDue = isLast || performance.now() >= nextDrawing;
  postMessage({ json, isLast, isDue });
  if (!isDue) return;
  if (isCrowded && !isLast) rest(DRAWING_MS);
  nextDrawing = performance.now() + BETWEEN_DRAWINGS_MS;
}
