//! Plays many AI fights under random house rules, and fails on any panic, hang or illegal order.
//!
//! `cargo run --release --no-default-features --example soak -- [FIGHTS] [FIRST_SEED]`
//!
//! With one fight, it prints that seed's scenario and as much of the log as was played.

#[path = "../tests/game/generated.rs"]
mod generated;
#[path = "../tests/game/referee.rs"]
mod referee;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use nearmiss::{Fight, Outcome};

/// When no fight at all has ended for this long, one is stuck.
const PATIENCE: Duration = Duration::from_secs(60);

fn play(seed: u64, aloud: bool) -> Option<Outcome> {
    let mut fight = catch_unwind(|| Fight::new(&generated::scenario(seed), seed)).ok()?;
    let level = referee::level_for(seed);
    let played = catch_unwind(AssertUnwindSafe(|| referee::play_out(&mut fight, level, seed, |_, _| {})));
    if aloud {
        println!("{}", generated::text(seed));
        fight.log().for_each(|line| println!("{line}"));
    }
    played.ok().and(fight.outcome())
}

fn main() -> ExitCode {
    let number = |place, default| env::args().nth(place).map_or(Ok(default), |word| word.parse::<u32>());
    let (Ok(fights), Ok(first)) = (number(1, 10_000), number(2, 0)) else {
        eprintln!("usage: soak [FIGHTS] [FIRST_SEED], both whole numbers");
        return ExitCode::from(2);
    };
    let seeds = u64::from(first)..u64::from(first) + u64::from(fights);
    let (threads, began) = (thread::available_parallelism().map_or(1, usize::from), Instant::now());
    let (report, reports) = mpsc::channel();
    for lane in 0..threads {
        let (report, mut own) = (report.clone(), seeds.clone().skip(lane).step_by(threads));
        thread::spawn(move || own.try_for_each(|seed| report.send((seed, play(seed, fights == 1)))));
    }

    let (mut waiting, mut failed, mut draws) = (seeds.collect::<BTreeSet<_>>(), BTreeSet::new(), 0);
    while let Some(&oldest) = waiting.first() {
        let Ok((seed, outcome)) = reports.recv_timeout(PATIENCE) else {
            eprintln!("seed {oldest} hangs");
            return ExitCode::FAILURE;
        };
        waiting.remove(&seed);
        draws += u32::from(outcome == Some(Outcome::Draw));
        failed.extend(outcome.is_none().then_some(seed));
    }
    let (seconds, failures) = (began.elapsed().as_secs_f64(), failed.len());
    println!("{fights} fights on {threads} threads in {seconds:.1} s: {draws} draws, {failures} failures");
    if failed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("seeds that failed: {failed:?}");
    ExitCode::FAILURE
}
