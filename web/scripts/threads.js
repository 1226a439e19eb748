// Gives long work to web workers, and keeps their reports until the game takes them.

import { filesForWorker } from "./storage.js";
import { wake } from "./wake.js";

export { sendReport } from "./reports.js";

// Each worker holds a copy of the program's data.
const MOST_CORES = 8;

const works = new Map();
const idle = [];
let lastId = 0;

export const cores = () => Math.min(navigator.hardwareConcurrency || 2, MOST_CORES);

export function startWork(program, kind, json) {
  const worker = idle.pop() ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const work = { worker, reports: [], isDone: false };
  worker.onmessage = ({ data }) => {
    work.reports.push(data.json);
    work.isDone = data.isLast;
    if (data.isDue) wake();
  };
  worker.onerror = () => {
    work.reports.push('"Failed"');
    wake();
  };
  worker.postMessage({ program, kind, json, files: filesForWorker() });
  works.set(++lastId, work);
  return lastId;
}

export const takeReport = (id) => works.get(id).reports.shift();

// A worker in the middle of its work hears nothing, so it can only be ended.
export function endWork(id) {
  const { worker, isDone } = works.get(id);
  works.delete(id);
  if (isDone) idle.push(worker);
  else worker.terminate();
}
