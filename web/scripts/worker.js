// A web worker. It runs the program that the page has already compiled.

import load, { work } from "./nearmiss.js";
import { beginWorker } from "./reports.js";
import { useFiles } from "./storage.js";

let hasBegun = false;

onmessage = async ({ data: { program, kind, json, files } }) => {
  try {
    if (!hasBegun) beginWorker();
    hasBegun = true;
    await load({ module_or_path: program });
    useFiles(files);
    work(kind, json);
  } catch (error) {
    // The page would not hear of a rejected promise.
    reportError(error);
  }
};
