#!/usr/bin/env node
// Measures how near `balance` and `generate --difficulty` come to their targets, on seeds that their searches did not use.
//   cargo build --release --no-default-features && node benches/balancing.cjs target/release/nearmiss
const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

const game = path.resolve(process.argv[2] ?? "target/release/nearmiss");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "balancing-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

const run = (...words) => execFileSync(game, words.map(String), { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
const ids = (what) => run("list", what, "--json").trim().split("\n").map((line) => JSON.parse(line).id);
const points = (share) => (100 * share).toFixed(1);
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

function timed(work) {
  const start = Date.now();
  return [work(), (Date.now() - start) / 1000];
}

function winRate(file, fights) {
  return JSON.parse(run("sim", file, "--json", "--seed", 424242, "--fights", fights)).wins.heroes / fights;
}

let state = 1;
const rules = ids("rules");
const coin = () => (state = (state * 48271) % 2147483647) > 2 ** 30;
const randomMix = () => rules.filter(coin).join(",") || "classic";

const [misses, times] = [[], []];
const isSolo = (id) => !/^players = [2-6]/m.test(fs.readFileSync(path.join(__dirname, `../assets/scenarios/${id}.toml`), "utf8"));
for (const id of ids("scenarios").filter(isSolo)) {
  for (const mix of ["as-written", randomMix(), randomMix(), randomMix()]) {
    const file = path.join(scratch, `${misses.length}.toml`);
    const [{ target }, seconds] = timed(() => JSON.parse(run("balance", id, "--rules", mix, "--out", file, "--json")));
    const measured = winRate(file, 1000);
    console.log(`${id} under ${mix}: ${points(measured)}% for a target of ${points(target)}%, in ${seconds} s`);
    misses.push(Math.abs(measured - target));
    times.push(seconds);
  }
}
console.log(`balance: off by ${points(mean(misses))} points on average and ${points(Math.max(...misses))} at most`);
console.log(`balance: ${mean(times).toFixed(1)} s on average and ${Math.max(...times)} s at most`);

let seed = 1000;
for (const difficulty of ["easy", "standard", "hard", "deadly"]) {
  const [rates, times] = [[], []];
  for (let encounter = 0; encounter < 50; encounter++, seed++) {
    const flags = ["--difficulty", difficulty, "--rules", randomMix(), "--level", 1 + (seed % 5), "--seed", seed];
    const [text, seconds] = timed(() => run("generate", ...flags));
    const file = path.join(scratch, "generated.toml");
    fs.writeFileSync(file, text);
    rates.push(winRate(file, 100));
    times.push(seconds);
  }
  console.log(`${difficulty}: ${points(mean(rates))}% on average, each generated in ${mean(times).toFixed(1)} s`);
}
