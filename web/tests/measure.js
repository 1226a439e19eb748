// Prints the browser game's download size, its time to the title screen, and its longest frames during long work.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { CAMPAIGN, LAB } from "./places.js";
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

// Prints the times between the page's frames, from the start of some work until 20 seconds later.
async function measure(work, fragment, prepare, start) {
  const visitor = await site.visitor();
  const tab = await visitor.open(fragment);
  for (const button of prepare) await tab.click(button);
  await tab.page.evaluate(() => {
    window.stamps = [];
    const note = (stamp) => stamps.push(stamp) && requestAnimationFrame(note);
    requestAnimationFrame(note);
    window.longestTask = 0;
    const noteTask = (task) => (longestTask = Math.max(longestTask, task.duration));
    new PerformanceObserver((tasks) => tasks.getEntries().forEach(noteTask)).observe({ type: "longtask" });
  });
  await Promise.all([start(tab), sleep(20_000)]);
  const [stamps, task] = await tab.page.evaluate(() => [stamps, Math.round(longestTask)]);
  const frames = stamps.slice(1).map((stamp, place) => stamp - stamps[place]).sort((a, b) => a - b);
  const [middle, longest] = [frames[frames.length >> 1], frames.at(-1)].map(Math.round);
  const held = task ? `${task} ms` : "under 50 ms";
  console.log(`${work}: median frame ${middle} ms, longest ${longest} ms; the page's longest task ${held}`);
  await visitor.context.close();
}

async function passTurns(tab) {
  for (const end = Date.now() + 20_000; Date.now() < end; await sleep(1000)) await tab.press("e");
}

for (let run = 0; run < 3; run++) await measure("the lab", "#lab", [LAB.most], (tab) => tab.click(LAB.run));
await measure("balance", "#lab", [LAB.balance], (tab) => tab.click(LAB.search));
await measure("the hard AI", "#campaign", [CAMPAIGN.hardMonsters, CAMPAIGN.fight], passTurns);
await site.close();
