//! Plays every chapter with `smart` on both sides, and prints the figures of `docs/campaign.md`.
//!
//! After `--`: the number of fights, and then any chapter ids.

use nearmiss::bench_hooks::{Habit, campaign, measure_chapter};

const FIGHTS: u64 = 200;
/// The chapters were tuned on other seeds.
const FIRST_SEED: u64 = 900_000;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let fights = words.first().and_then(|word| word.parse().ok()).unwrap_or(FIGHTS);
    let percent = |count: u64| format!("{:.0}%", 100.0 * count as f64 / fights as f64);
    println!(
        "| chapter | wins | clean | feat | rounds | new rule fires | always aiming to kill | always countering |"
    );
    for (id, is_as_written) in
        campaign().filter(|(id, _)| words.len() < 2 || words.iter().any(|word| word == id))
    {
        let measure = |habit| measure_chapter(id, habit, FIRST_SEED..FIRST_SEED + fights);
        let smart = measure(Habit::None);
        let [wins, clean, feat] = smart.medals.map(percent);
        let [rounds, fired] = [smart.rounds, smart.new_rule_fired].map(|sum| sum as f64 / fights as f64);
        let with = |habit| if is_as_written { percent(measure(habit).medals[0]) } else { String::new() };
        let [aiming, countering] = [Habit::AimToKill, Habit::Counter].map(with);
        println!(
            "| `{id}` | {wins} | {clean} | {feat} | {rounds:.1} | {fired:.1} | {aiming} | {countering} |"
        );
    }
}
