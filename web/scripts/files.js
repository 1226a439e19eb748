// Files that come in by picker or by drop, and go out as downloads.

import { addPicked } from "./storage.js";
import { wake } from "./wake.js";

const MOST_BYTES = 256 * 2 ** 20;

let chosen;
const dropped = [];

// A folder, or a file that has gone, has no bytes either.
async function keep(file) {
  const buffer = file.size <= MOST_BYTES ? await file.arrayBuffer().catch(() => {}) : undefined;
  return addPicked(file.name, file.size, buffer && new Uint8Array(buffer));
}

// Of several files, the others are there for the first to refer to, as a map does to its tile set.
export function openPicker(ending) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: !ending, accept: ending ? `.${ending}` : "" });
  chosen = undefined;
  input.oncancel = input.onchange = async () => {
    chosen = (await Promise.all([...input.files].map(keep)))[0] ?? "";
    wake();
  };
  input.click();
}

export const takeChosen = () => chosen;

export function catchDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    dropped.push(...(await Promise.all([...event.dataTransfer.files].map(keep))));
    wake();
  });
}

export const takeDropped = () => dropped.splice(0);

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
