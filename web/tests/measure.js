// Prints the browser game's download size, its time to the title screen, and its longest frames during long work.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { LAB } from "./places.js";
import { SITE, startSite } from "./site.js";

const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
console.log(`to download, with gzip: ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB`);

const site = await startSite();
const times = [];
while (times.length < 5) {
  const visitor = await site.visitor();
  const page = await visitor.context.newPage();
  await page.goto(site.address, { waitUntil: "commit" });
  await page.waitForSelector("#cover");
  const untilUncovered = () =>
    new Promise((done) => {
      const cover = document.querySelector("#cover");
      new MutationObserver(() => cover.hidden && done(performance.now() / 1000)).observe(cover, { attributes: true });
    });
  times.push(await page.evaluate(untilUncovered));
  await visitor.context.close();
}
console.log(`to the title screen, with an empty cache: ${times.map((time) => time.toFixed(1)).join(", ")} s`);

const tab = await (await site.visitor()).open("#lab");
await tab.click(LAB.most);
await tab.page.evaluate(() => {
  window.stamps = [];
  const note = (stamp) => stamps.push(stamp) && requestAnimationFrame(note);
  requestAnimationFrame(note);
});
await tab.click(LAB.run);
await sleep(20_000);
const stamps = await tab.page.evaluate(() => stamps);
const frames = stamps.slice(1).map((stamp, place) => stamp - stamps[place]).sort((a, b) => a - b);
const [middle, longest] = [frames[frames.length >> 1], frames.at(-1)].map(Math.round);
console.log(`frames while the lab runs: ${frames.length}, median ${middle} ms, longest ${longest} ms`);
await site.close();
