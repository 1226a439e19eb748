// The built site on a server of its own, and pages of it in Chromium.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { chromium } from "playwright-core";

export const SITE = process.env.NEARMISS_SITE_FOLDER ?? join(import.meta.dirname, "../../target/site");
const SUB_PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
// A software renderer draws a few frames a second.
const PATIENCE_MS = 120_000;

export async function startSite() {
  const server = createServer((request, response) => {
    const name = request.url.slice(SUB_PATH.length) || "index.html";
    try {
      if (!request.url.startsWith(SUB_PATH) || name.includes("/")) throw new Error("outside the site");
      const file = readFileSync(join(SITE, name));
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "image/jpeg" }).end(file);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return {
    address,
    // A visitor with storage of their own.
    async visitor(options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      return new Visitor(context, address);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

class Visitor {
  // Errors in the console, and requests to anywhere but the site.
  faults = [];

  constructor(context, address) {
    Object.assign(this, { context, address });
    context.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    context.on("weberror", (event) => this.faults.push(String(event.error())));
    context.on("request", (request) => {
      if (!request.url().startsWith(address) && !request.url().startsWith("blob:")) this.faults.push(request.url());
    });
  }

  async open(fragment = "") {
    const tab = new Tab(await this.context.newPage());
    await tab.page.goto(this.address + fragment);
    return tab.loaded();
  }
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  async loaded() {
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.frames();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  // An input takes a few frames to be answered.
  frames(count = 6) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(3);
    await this.page.mouse.click(x, y);
    await this.frames();
    // A quicker second click would be a double-click.
    await sleep(500);
  }

  async tap([x, y]) {
    await this.page.touchscreen.tap(x, y);
    await this.frames();
    await sleep(500);
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  get fragment() {
    return new URL(this.page.url()).hash;
  }

  // The text of each stored file in a folder, by its name.
  async files(folder) {
    const prefix = `nearmiss:this browser/${folder}`;
    const entries = await this.page.evaluate(() => Object.entries(localStorage));
    const unpack = (text) => inflateSync(Buffer.from(text.split(" ")[1], "base64url")).toString();
    const inside = entries.filter(([key]) => key.startsWith(prefix)).sort();
    return Object.fromEntries(inside.map(([key, text]) => [key.slice(prefix.length), unpack(text)]));
  }

  // Clicks a button, and returns the path of the file that it gives.
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    const path = join(scratchFolder(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async pick(button, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(button)]);
    await chooser.setFiles(file);
    await sleep(500);
    await this.frames();
  }

  async drop(name, text) {
    await this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("#game").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
    await sleep(500);
    await this.frames();
  }
}

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "nearmiss-"));

// Waits until `look` gives something, and returns it.
export async function until(look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(250)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`this never came true: ${look}`);
}

// Runs the desktop game, and returns what it prints.
export function desktop(words, input = "") {
  const home = scratchFolder();
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
  return execFileSync(process.env.NEARMISS ?? "nearmiss", words, { input, env, encoding: "utf8", stdio: "pipe" });
}
