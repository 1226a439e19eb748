//! A fight and its parts, on five against five: `cargo bench --no-default-features --bench engine`.

use divan::Bencher;
use nearmiss::{Ai, Fight, Level, Scenario, bench_hooks};

fn main() {
    divan::main();
}

fn five_a_side() -> Fight {
    let scenario = Scenario::from_toml("five-a-side", include_str!("scenarios/five-a-side.toml"));
    Fight::new(&scenario.expect("it is sound"), 1)
}

/// The start of a turn in the second round, when the sides have met.
fn in_the_thick() -> Fight {
    let (mut fight, mut ai) = (five_a_side(), Ai::new(Level::Quick, 0));
    while fight.board().round() < 2 {
        let order = ai.decide(&mut fight).expect("it lasts longer than a round");
        fight.give(&order).expect("the AI's orders are legal");
    }
    fight
}

fn long_and_over() -> Fight {
    let scenario = Scenario::load("ember-throne").and_then(|scenario| scenario.with_rules("as-written"));
    let mut fight = Fight::new(&scenario.expect("it is built in"), 1);
    Ai::new(Level::Quick, 0).finish(&mut fight).expect("the AI's orders are legal");
    fight
}

#[divan::bench(sample_count = 400)]
fn a_fight(bencher: Bencher) {
    let (mut play, mut seeds) = (bench_hooks::player(five_a_side()), 0..);
    bencher.bench_local(|| seeds.next().and_then(&mut play));
}

#[divan::bench(args = [Level::Quick, Level::Smart])]
fn a_decision(bencher: Bencher, level: Level) {
    let (mut fight, mut ai) = (in_the_thick(), Ai::new(level, 0));
    bencher.bench_local(|| ai.decide(&mut fight));
}

#[divan::bench]
fn a_flood(bencher: Bencher) {
    let mut fight = in_the_thick();
    bencher.bench_local(|| bench_hooks::flood(&mut fight).expect("a turn is beginning"));
}

#[divan::bench]
fn a_restore(bencher: Bencher) {
    bencher.bench_local(bench_hooks::restorer(in_the_thick()));
}

#[divan::bench(sample_count = 20)]
fn a_save(bencher: Bencher) {
    let mut fight = long_and_over();
    bencher.bench_local(|| fight.save());
}

#[divan::bench(sample_count = 20)]
fn a_load(bencher: Bencher) {
    let saved = long_and_over().save();
    bencher.bench_local(|| Fight::restore(&saved).expect("it is whole"));
}
