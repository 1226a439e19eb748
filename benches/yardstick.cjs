#!/usr/bin/env node
// Measures `nearmiss sim` beside the npm package dnd-combat-simulator, which has no grid, movement or AI.
// It needs Linux, Node.js, npm and GNU time, and an idle machine with two cores or more.
//   cargo build --release --no-default-features && node benches/yardstick.cjs target/release/nearmiss
const { execFileSync, spawnSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

const game = path.resolve(process.argv[2] ?? "target/release/nearmiss");
const fiveASide = path.join(__dirname, "scenarios/five-a-side.toml");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "yardstick-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

function sim(scenario, fights, threads, ...flags) {
  const command = [game, "sim", scenario, "--json", "--fights", fights, "--threads", threads, ...flags].map(String);
  const ran = spawnSync("time", ["-f", "%e %U %S %M", ...command], { encoding: "utf8" });
  if (ran.status !== 0) throw ran.error ?? new Error(ran.stderr);
  const [wall, user, system, kilobytes] = ran.stderr.trim().split("\n").pop().split(" ").map(Number);
  const turns = JSON.parse(ran.stdout).measures.turns.sum;
  return { wall, cpu: user + system, megabytes: (kilobytes / 1024).toFixed(1), turns };
}

function peerRate() {
  execFileSync("npm", ["install", "--silent", "--prefix", scratch, "dnd-combat-simulator@0.3.15"]);
  const { Combat, Combatant, Party } = require(path.join(scratch, "node_modules/dnd-combat-simulator"));
  // Hit points, AC, initiative, attack bonus, die, dice and damage bonus, as in five-a-side.toml.
  const team = [[32, 18, 1, 7, 8, 1, 4], [36, 14, 2, 6, 12, 1, 4], [28, 16, 3, 6, 4, 2, 4], [25, 15, 4, 6, 10, 1, 4], [22, 14, 2, 6, 4, 2, 4]];
  const combat = new Combat();
  for (const side of ["heroes", "monsters"]) {
    const party = new Party();
    team.forEach((numbers, place) => party.addMember(new Combatant(side + place, ...numbers)));
    combat.addParty(party, side);
  }
  const rate = (fights) => {
    const before = process.cpuUsage();
    for (let fight = 0; fight < fights; fight++) {
      combat.runFight();
      combat.reset();
    }
    const { user, system } = process.cpuUsage(before);
    return fights / ((user + system) / 1e6);
  };
  rate(20_000); // Lets the JIT settle.
  return rate(60_000);
}

// Five-a-side laid out `down` times by `across` times on one map, so that every copy is crowded as much as it is.
function tiled(down, across) {
  const [head, ...creatures] = fs.readFileSync(fiveASide, "utf8").split("[[creature]]");
  const [before, map, after] = head.split('"""');
  const rows = map.trim().split("\n");
  const column = (x) => (x >= 26 ? column(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
  let text = `${before}"""\n${rows.map((row) => row.repeat(across) + "\n").join("").repeat(down)}"""${after}`;
  for (let copy = 0; copy < down * across; copy++) {
    const [dx, dy] = [(copy % across) * rows[0].length, Math.floor(copy / across) * rows.length];
    const moved = (_, letter, row) => `at = "${column(letter.charCodeAt(0) - 65 + dx)}${Number(row) + dy}"`;
    for (const creature of creatures) {
      text += "[[creature]]" + creature.replace(/id = "(.+)"/, `id = "$1-${copy}"`).replace(/at = "([A-Z])(\d+)"/, moved);
    }
  }
  return written("tiled.toml", text);
}

function written(name, text) {
  fs.writeFileSync(path.join(scratch, name), text);
  return path.join(scratch, name);
}

const peer = peerRate();
const [one, two] = [1, 2].map((threads) => sim(fiveASide, 10_000, threads));
const ours = 10_000 / one.cpu;
console.log(`fights a CPU-second: ${ours.toFixed(0)}, against ${peer.toFixed(0)}: a ratio of ${(ours / peer).toFixed(3)}`);
console.log(`two threads against one: ${(one.wall / two.wall).toFixed(2)} times`);
console.log(`1,000 smart fights on one core: ${sim(fiveASide, 1000, 1, "--ai", "heroes=smart", "--ai", "monsters=smart").wall} s`);

const crowd = sim(tiled(5, 2), 30, 1);
console.log(`a turn with ten times the creatures and area: ${(crowd.cpu / crowd.turns / (one.cpu / one.turns)).toFixed(1)} times`);

// A million of five-a-side take long, so they are played only if FULL is set. A duel shows the same in a minute.
const duelist = (id, at) => `{ id = "${id}", kind = "monster", team = "${id}", at = "${at}", hp = 9, ac = 12,
  power = [{ id = "axe", range = "melee 1", attack = "+5 vs AC", damage = "2d8" }] }`.replace("\n", "");
const duel = written("duel.toml", `map = ".."\ncreature = [${duelist("west", "A1")}, ${duelist("east", "B1")}]`);
const [few, many] = [10_000, 1_000_000].map((fights) => sim(process.env.FULL ? fiveASide : duel, fights, 2).megabytes);
console.log(`memory: ${two.megabytes} MB for five-a-side; ${process.env.FULL ? "" : "a duel takes "}${few} MB for 10,000 fights and ${many} MB for 1,000,000`);
