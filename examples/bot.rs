//! A bot of your own against the built-in AI: `cargo run --no-default-features --example bot`.
//!
//! On its turn it makes the attack that the exact odds like best. It leaves all else to the easy AI.

use std::error::Error;

use nearmiss::{Ai, Command, CreatureId, Fight, Level, Outcome, Scenario};

/// The attacks on one creature that do more to enemies than to friends, the best first.
fn good_attacks(fight: &mut Fight, actor: CreatureId) -> Result<Vec<Command>, Box<dyn Error>> {
    let cast = fight.cast().clone();
    let (own, mut rated) = (&cast[actor], Vec::new());
    for target in cast.ids().filter(|&other| cast[other].team != own.team) {
        for power in own.power_ids() {
            let command = format!("{}: use {power} on {}", own.id, cast[target].id).parse()?;
            // A power that is spent or out of range has no odds.
            let Ok(odds) = fight.odds(&command) else { continue };
            let sign = |creature: CreatureId| if cast[creature].team == own.team { -1.0 } else { 1.0 };
            let worth: f64 =
                odds.affected().map(|(hurt, risk)| sign(hurt) * (risk.damage + 8.0 * risk.felled)).sum();
            if worth > 0.0 {
                rated.push((worth, command));
            }
        }
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(rated.into_iter().map(|(_, command)| command).collect())
}

/// Plays the heroes to the end of a fight, and tells whether they won.
pub fn play(fight: &mut Fight) -> Result<bool, Box<dyn Error>> {
    let (heroes, mut ai) = (fight.cast().find_team("heroes")?, Ai::new(Level::Quick, 0));
    while let Some(ask) = fight.question().cloned() {
        let is_ours = ask.topic == "turn" && fight.cast()[ask.creature].team == heroes;
        let attacks = if is_ours { good_attacks(fight, ask.creature)? } else { Vec::new() };
        // An attack has odds even with no action left to pay for it. A refusal changes nothing, so try each.
        if !attacks.iter().any(|attack| fight.obey(attack).is_ok()) {
            let order = ai.decide(fight).ok_or("the AI always has an answer")?;
            fight.give(&order)?;
        }
    }
    Ok(fight.outcome() == Some(Outcome::Won(heroes)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (scenario, mut wins) = (Scenario::load("crossroads")?, 0);
    for seed in 0..20 {
        wins += u32::from(play(&mut Fight::new(&scenario, seed))?);
    }
    println!("The bot won {wins} of 20 fights.");
    Ok(())
}
