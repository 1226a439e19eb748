//! A house rule from outside the crate: whoever misses by 5 or more falls prone on a 1 to 3 of a d6.
//! `cargo run --example house_rule`, then point at a monster to see its odds.

use nearmiss::{
    Cast, CreatureId, Fight, Scenario,
    rule::{bevy_ecs::event::Event, *},
};
use serde::{Deserialize, Serialize};

/// The rule's plugin. What it registers is all that logs, saves, odds and the window need to know of it.
pub fn stumbles(app: &mut App) {
    app.add_handler(Stage::Follow, risk_a_fall).add_rule("stumble", fall_or_recover).add_fact::<Stumbled>();
}

/// A step: something that is still to happen. This one waits for a d6.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stumble(CreatureId);

/// A handler never rolls or waits. It says what comes next, and returns.
fn risk_a_fall(mut miss: Step<Missed>) {
    let strike = miss.strike;
    if miss.margin >= 5 && !strike.stray {
        miss.roll(D6, Stumble(strike.attacker));
    }
}

fn fall_or_recover(mut step: Step<Stumble>) {
    let (creature, fell) = (step.0, step.rolled().total <= 3);
    step.note(Stumbled { creature, fell });
    if fell {
        // Put off until the blows have landed, so that the fall does not change this attack's other rolls.
        step.later(Phase::Backlash, Affect::parse(creature, creature, "prone").expect("it is an effect"));
    }
}

/// A fact: something that has happened. It is a line in the log, a label on the board and an object in JSON.
#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stumbled {
    creature: CreatureId,
    fell: bool,
}

impl Fact for Stumbled {
    const NAME: &'static str = "stumble";
    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} stumbles{}.", cast.name(self.creature), if self.fell { " and falls" } else { "" }))
    }
    fn spotlight(&self) -> Option<CreatureId> {
        Some(self.creature)
    }
    fn omen(&self, cast: &Cast) -> Option<Omen> {
        self.tell(cast).filter(|_| self.fell).map(Omen::new)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(nearmiss::window::play(Fight::with_plugin(&Scenario::load("crossroads")?, 1, stumbles))?)
}
