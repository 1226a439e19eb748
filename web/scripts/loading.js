// The loading screen. Trunk calls this as it fetches the program.

const cover = document.querySelector("#cover");
const status = cover.querySelector("[role=status]");
let hasStopped = false;

// Only the first reason is shown, since any others follow from it.
function stop(reason) {
  if (hasStopped) return;
  hasStopped = true;
  status.textContent = reason;
  cover.classList.add("stopped");
  cover.hidden = false;
}

function show(text, share) {
  if (hasStopped) return;
  status.textContent = text;
  cover.querySelector("progress").value = share;
}

// Where Chromium emulates a dense screen, it reports sizes in device pixels wrongly. The game then does as it does in
// Safari, which does not report them.
function checkDevicePixels() {
  const observer = new ResizeObserver(([entry]) => {
    const reported = entry.devicePixelContentBoxSize?.[0].inlineSize;
    if (Math.abs(reported - entry.contentRect.width * devicePixelRatio) > 2) {
      delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
    }
    observer.disconnect();
  });
  observer.observe(cover);
}

export default () => ({
  onStart() {
    checkDevicePixels();
    if (!window.WebGL2RenderingContext || !document.createElement("canvas").getContext("webgl2")) {
      stop("Near Miss needs WebGL 2, which this browser lacks or has turned off. Turn on its graphics acceleration, or try another browser.");
    }
  },

  onProgress({ current, total }) {
    if (total) show(`Loading: ${Math.floor((100 * current) / total)}%`, current / total);
  },

  onSuccess(program) {
    if (hasStopped) return;
    show("Setting up the figures", 1);
    const failed = () => stop("The game has stopped. Reload the page, and it will go on from your last order.");
    addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && failed());
    document.querySelector("#game").addEventListener("webglcontextlost", failed);
    // Starting takes a moment, so those words are drawn first.
    requestAnimationFrame(() => setTimeout(() => program.start()));
  },

  onFailure() {
    stop("The game could not be loaded. Check the connection and reload the page, or try a newer browser.");
  },
});
