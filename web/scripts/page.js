// The page round the canvas. Workers load this too, so it touches the page only when it is called.

import { catchDrops } from "./files.js";
import { allowSound } from "./sound.js";
import { onWake } from "./wake.js";

let visit;

function noteVisit() {
  visit = JSON.stringify({ fragment: location.hash.slice(1), file: history.state?.file });
}

// The game would otherwise take every key: reload, new tab, Back and paste among them.
function isForBrowser({ key, ctrlKey, metaKey, altKey }) {
  const isShortcut = (ctrlKey || metaKey) && !altKey && key.length === 1 && !"asyz".includes(key.toLowerCase());
  return isShortcut || ["F5", "F11", "F12"].includes(key) || (altKey && key.startsWith("Arrow"));
}

export function connect(wake) {
  noteVisit();
  addEventListener("popstate", noteVisit);
  for (const name of ["popstate", "paste", "copy", "cut"]) addEventListener(name, () => setTimeout(wake));
  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), true);
  for (const name of ["pointerup", "keydown"]) addEventListener(name, allowSound, true);
  onWake(wake);
  catchDrops();
}

export function showGame() {
  document.querySelector("#cover").hidden = true;
  document.querySelector("#game").focus();
}

export function takeVisit() {
  const taken = visit;
  visit = undefined;
  return taken;
}

export function setAddress(json, isAdded) {
  // The user has moved on, and the game has yet to follow.
  if (visit !== undefined) return;
  const { fragment, file } = JSON.parse(json);
  try {
    history[isAdded ? "pushState" : "replaceState"]({ file }, "", ownSite() + (fragment && `#${fragment}`));
  } catch {
    // Safari limits how often the address may change. The next change puts it right.
  }
}

export const ownSite = () => location.origin + location.pathname;

export const usesCommandKey = () => /Mac|iPhone|iPad/.test(navigator.platform);
