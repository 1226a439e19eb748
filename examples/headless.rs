//! Plays a fight with no window, and prints it: `cargo run --no-default-features --example headless`.

use nearmiss::{Ai, Fight, Level, Scenario};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scenario = Scenario::load("crossroads")?.with_rules("as-written")?;
    // The same seed gives the same dice.
    let (mut fight, mut ai) = (Fight::new(&scenario, 7), Ai::new(Level::Smart, 0));

    // A fight always waits for one creature's order, until it is over.
    while let Some(order) = ai.decide(&mut fight) {
        fight.give(&order)?;
    }
    fight.log().for_each(|line| println!("{line}"));
    Ok(())
}
