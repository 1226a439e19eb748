//! A bot of your own against the built-in AI: `cargo run --no-default-features --example bot`.
//!
//! On its turn it makes the attack that the exact odds like best. It leaves all else to the easy AI.

use nearmiss::{Ai, Command, CreatureId, Fight, Level, Outcome, Scenario};

/// The attack on one creature that does most to enemies and least to friends, if any does good.
fn best_attack(fight: &mut Fight, actor: CreatureId) -> Option<Command> {
    let cast = fight.cast().clone();
    let (own, mut best) = (&cast[actor], (0.0, None));
    for target in cast.ids().filter(|&other| cast[other].team != own.team) {
        for power in own.power_ids() {
            let command = format!("{}: use {power} on {}", own.id, cast[target].id).parse().ok()?;
            // An order that is not legal now has no odds.
            let Ok(odds) = fight.odds(&command) else { continue };
            let sign = |creature: CreatureId| if cast[creature].team == own.team { -1.0 } else { 1.0 };
            let worth =
                odds.affected().map(|(hurt, risk)| sign(hurt) * (risk.damage + 8.0 * risk.felled)).sum();
            if worth > best.0 {
                best = (worth, Some(command));
            }
        }
    }
    best.1
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (scenario, mut ai, mut wins) = (Scenario::load("crossroads")?, Ai::new(Level::Quick, 0), 0);
    for seed in 0..20 {
        let mut fight = Fight::new(&scenario, seed);
        let heroes = fight.cast().find_team("heroes")?;
        while let Some(ask) = fight.question().cloned() {
            let is_ours = ask.topic == "turn" && fight.cast()[ask.creature].team == heroes;
            let attack = is_ours.then(|| best_attack(&mut fight, ask.creature)).flatten();
            let order = attack.map(|attack| attack.order).or_else(|| ai.decide(&mut fight));
            fight.give(&order.ok_or("the AI always has an answer")?)?;
        }
        wins += u32::from(fight.outcome() == Some(Outcome::Won(heroes)));
    }
    println!("The bot won {wins} of 20 fights.");
    Ok(())
}
