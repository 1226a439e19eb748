// The browser game, played by real clicks, against the desktop game.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { CAMPAIGN, EDITOR, FIGHT, GALLERY, LAB, TITLE, square } from "./places.js";
import { desktop, scratchFolder, startSite, until } from "./site.js";

const CHAPTER = "#play=goat-track&rules=line,scatter&seed=2";
const WARG = "[[creature]]\nid = 'warg'\nis = 'wolf'\nhp = 77\n";
const MILL = `name = 'The mill'
map = '......'
creature = [{ id = 'ann', is = 'fighter', at = 'A1' }, { id = 'big', is = 'warg', at = 'F1' }]
`;

let site;
before(async () => (site = await startSite()));
after(() => site.close());

// Every test ends with no error in the console, and no request to another host.
function visit(name, play, options) {
  test(name, async () => {
    const visitor = await site.visitor({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    try {
      await play(visitor);
      assert.deepEqual(visitor.faults, []);
    } finally {
      await visitor.context.close();
    }
  });
}

const autosaves = async (tab) => Object.values(await tab.files("autosaves/"));
const clipboard = (tab) => tab.page.evaluate(() => navigator.clipboard.readText());

// The squares that the fighter has moved to, in each autosave.
async function moves(tab) {
  const stepsOf = (save) => JSON.parse(save).journal.filter((fact) => fact.name === "move");
  return (await autosaves(tab)).map((save) => stepsOf(save).map((fact) => fact.data.to).join());
}

// Opens the chapter, and skips to the first decision.
async function openChapter(visitor) {
  const tab = await visitor.open(CHAPTER);
  await tab.press("Space");
  await sleep(1500);
  return tab;
}

async function downloadSave(tab) {
  await tab.click(FIGHT.menu);
  await tab.click(FIGHT.save);
  return tab.download(FIGHT.download);
}

visit("a link opens a demo, which gives its link and its recording, and Back leaves it", async (visitor) => {
  const tab = await visitor.open();
  await tab.click(TITLE.gallery);
  assert.equal(tab.fragment, "#demo=line");
  await tab.page.goBack();
  await until(() => tab.fragment === "");
  await tab.page.close();

  const demo = await visitor.open("#demo=sweep");
  await demo.click(GALLERY.copyLink);
  assert.equal(await clipboard(demo), `${site.address}#demo=sweep`);
  await demo.press("Escape");
  await demo.press("Space");
  assert.equal(readFileSync(await demo.download(GALLERY.saveGif), "latin1").slice(0, 6), "GIF89a");
});

visit("a turn survives a reload, and its save is the desktop's fight", async (visitor) => {
  const tab = await openChapter(visitor);
  await tab.click(square(5, 3));
  await until(async () => (await moves(tab))[0] === "F4");
  await tab.reload();
  // The two heroes who do nothing take two presses each.
  for (let presses = 0; presses < 5; presses++) await tab.click(FIGHT.endTurn);
  await until(async () => (await autosaves(tab))[0].includes('"name":"damage"'));
  assert.equal((await autosaves(tab)).length, 1);
  await tab.press("Space");
  await sleep(1500);

  const [save, own] = [await downloadSave(tab), join(scratchFolder(), "own.json")];
  const flags = ["play", "goat-track", "--rules", "line,scatter", "--seed", "2", "--text"];
  desktop(flags, `move F4\nend\nend\nend\nsave ${own}\nquit\n`);
  const [here, there] = [save, own].map((file) => desktop(["replay", file, "--text"]).split("\n"));
  const length = Math.min(here.length, there.length) - 2;
  assert.ok(here.slice(0, length).some((line) => line.includes("Fighter takes")));
  assert.deepEqual(here.slice(0, length), there.slice(0, length));
  assert.match(desktop(["play", "--load", save, "--text"], "quit\n"), /The goat track/);
});

visit("imported files survive a reload, and go in a link to someone who lacks them", async (visitor) => {
  const [tab, file] = [await visitor.open("#editor"), join(scratchFolder(), "warg.toml")];
  writeFileSync(file, WARG);
  await tab.click(EDITOR.import);
  await tab.pick(EDITOR.browse, file);
  await tab.click(EDITOR.confirm);
  await tab.reload();
  await tab.drop("mill.toml", MILL);
  await tab.click(EDITOR.confirm);
  await tab.click(EDITOR.save);
  assert.deepEqual(await tab.files("content/"), { "creatures/warg.toml": WARG, "scenarios/the-mill.toml": MILL });
  await tab.click(EDITOR.link);
  const fragment = new URL(await clipboard(tab)).hash;
  await tab.page.evaluate(() => localStorage.clear());
  await tab.page.close();

  const friend = await visitor.open(fragment);
  const { scenario } = JSON.parse(readFileSync(await downloadSave(friend)));
  assert.equal(scenario.cast.sheets[1].max_hp, 77);
});

visit("two tabs that go on with one fight each keep their own", async (visitor) => {
  const first = await openChapter(visitor);
  await first.click(square(5, 3));
  await until(async () => (await moves(first))[0] === "F4");
  const second = await visitor.open();
  await second.press("Enter");
  await sleep(1500);
  await second.click(FIGHT.endTurn);
  await first.page.bringToFront();
  await first.press("z");
  await until(async () => (await moves(first)).sort().join(" or ") === " or F4");
});

visit("play goes on when the storage is full or forbidden", async (visitor) => {
  for (const name of ["QuotaExceededError", "SecurityError"]) {
    await visitor.context.addInitScript((name) => {
      Storage.prototype.setItem = () => {
        throw new DOMException("refused", name);
      };
    }, name);
    const tab = await openChapter(visitor);
    await tab.click(square(5, 3));
    assert.match(desktop(["replay", await downloadSave(tab), "--text"]), /Fighter walks to F4/);
    assert.deepEqual(await autosaves(tab), []);
    await tab.page.close();
  }
});

visit("the lab's report has the desktop's figures", async (visitor) => {
  const [tab, own] = [await visitor.open("#lab"), join(scratchFolder(), "report.html")];
  const flags = ["--rules", "classic", "--against", "line,scatter", "--fights", "500", "--seed", "0"];
  desktop(["sim", "the-hostage", ...flags, "--html", own]);
  await tab.click(LAB.fewest);
  await tab.click(LAB.run);
  const isWhole = (page) => page.includes("500 fights under") && !page.includes("of 500 fights") && page;
  const page = await until(async () => isWhole(readFileSync(await tab.download(LAB.savePage), "utf8")));
  assert.ok(readFileSync(own, "utf8").startsWith(page.trimEnd()));
});

visit("the hard AI thinks in a worker", async (visitor) => {
  const tab = await visitor.open("#campaign");
  await tab.click(CAMPAIGN.hardMonsters);
  await tab.click(CAMPAIGN.fight);
  const hasAttacked = async () => (await autosaves(tab)).some((save) => save.includes('"name":"power"'));
  await until(async () => (await tab.press("Space"), await tab.press("e"), hasAttacked()));
  assert.equal(tab.page.workers().length, 1);
});

visit("on a tablet, one tap previews and a second gives the order", async (visitor) => {
  const tab = await openChapter(visitor);
  for (const at of [square(3, 2), square(5, 3)]) await tab.tap(at);
  assert.deepEqual(await moves(tab), []);
  await tab.tap(square(5, 3));
  await until(async () => (await moves(tab))[0] === "F4");
}, { hasTouch: true });

visit("on a phone, the canvas has the screen's pixels and a tap opens the gallery", async (visitor) => {
  const tab = await visitor.open();
  assert.deepEqual(await tab.page.$eval("#game", (canvas) => [canvas.width, canvas.height]), [780, 1328]);
  await tab.tap([195, 480]);
  assert.equal(tab.fragment, "#demo=line");
}, { viewport: { width: 390, height: 664 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

visit("a damaged link leads to the title, and a browser with no WebGL 2 is told so", async (visitor) => {
  const tab = await visitor.open("#own-play=<img src=x>");
  assert.equal(tab.fragment, "");
  await tab.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.reload();
  assert.match(await tab.page.textContent("#cover.stopped [role=status]"), /needs WebGL 2/);
});
