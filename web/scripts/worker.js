// A web worker. It runs the program that the page has already compiled.

import load, { work } from "./nearmiss.js";
import { useFiles } from "./storage.js";

onmessage = async ({ data: { program, kind, json, files } }) => {
  try {
    await load({ module_or_path: program });
    useFiles(files);
    work(kind, json);
  } catch (error) {
    // The page would not hear of a rejected promise.
    reportError(error);
  }
};
