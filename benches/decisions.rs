//! How long each level of AI takes over a decision, in whole fights. Name scenarios after `--`, or it plays five
//! against five.
//!
//! Divan times one input many times. What matters here is the slowest of many different ones.

use std::error::Error;
use std::time::{Duration, Instant};

use nearmiss::{Ai, Fight, Level, Scenario};

fn main() -> Result<(), Box<dyn Error>> {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if named.is_empty() {
        return time(&Scenario::from_toml("five-a-side", include_str!("scenarios/five-a-side.toml"))?);
    }
    named.iter().try_for_each(|name| time(&Scenario::load(name)?))
}

fn time(scenario: &Scenario) -> Result<(), Box<dyn Error>> {
    println!("{}", scenario.name());
    for (level, fights) in [(Level::Quick, 100), (Level::Smart, 20), (Level::Deep, 2)] {
        let mut times: Vec<Duration> = Vec::new();
        for seed in 0..fights {
            let (mut fight, mut ai) = (Fight::new(scenario, seed), Ai::new(level, seed));
            while let (began, Some(order)) = (Instant::now(), ai.decide(&mut fight)) {
                times.push(began.elapsed());
                fight.give(&order)?;
            }
        }
        times.sort_unstable();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let [most, longest] = [times.len() * 99 / 100, times.len() - 1].map(|place| times[place]);
        println!(
            "  {level}: {} decisions, mean {mean:.2?}, 99% within {most:.2?}, longest {longest:.2?}",
            times.len()
        );
    }
    Ok(())
}
