//! A house rule from outside the crate: whoever misses by 5 or more falls prone on a 1 to 3 of a d6.
//!
//! This is the whole game with one more rule in it. `cargo run --example house_rule` has it in the menu, and
//! `cargo run --example house_rule -- sim crossroads --each-rule` measures it.

use std::process::ExitCode;

use nearmiss::rule::bevy_ecs::prelude::*;
use nearmiss::rule::*;
use serde::{Deserialize, Serialize};

/// The descriptor gives the rule a switch, options, a place in the menu and a figure in the lab.
pub const STUMBLE: HouseRule = HouseRule::new("stumble", stumbles)
    .summary("Whoever misses badly may fall prone.")
    .options(&[&MARGIN])
    .fires_on::<Stumbled>();

const MARGIN: RuleOption<i32> =
    RuleOption::new("stumble_margin", 5, "How far short the attack must fall.").choices(&[1, 5, 10]);

/// The plugin. What it registers is all that logs, saves, odds and the window need.
pub fn stumbles(app: &mut App) {
    app.add_handler(Stage::Follow, risk_a_fall).add_rule("stumble", fall_or_recover).add_fact::<Stumbled>();
}

/// A step: something that is still to happen. This one waits for a d6.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stumble(CreatureId);

/// A handler never rolls or waits. It says what comes next, and returns.
fn risk_a_fall(mut miss: Step<Missed>, options: Res<Options>) {
    let strike = miss.strike;
    if miss.margin >= options.get(&MARGIN) && !strike.stray {
        miss.roll(D6, Stumble(strike.attacker));
    }
}

fn fall_or_recover(mut step: Step<Stumble>) {
    let (creature, fell) = (step.0, step.rolled().total <= 3);
    step.note(Stumbled { creature, fell });
    if fell {
        // Deferred until the hits have landed, so that the fall does not change this attack's other rolls.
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

/// Adds the rule, and runs the usual program.
pub fn main() -> ExitCode {
    nearmiss::add_rules(&[STUMBLE]).expect("its names are free");
    nearmiss::main()
}
