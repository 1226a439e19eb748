//! A missed swing carries round the attacker.

use super::common::*;

pub const SWEEP: HouseRule = HouseRule::new("sweep", plugin)
    .summary("A swing that misses goes on round the attacker, friends included.")
    .source(SourceText::Strays)
    .needs(|cast| has_attack(cast, |power| power.range.is_melee()), "a melee attack")
    .options(&[&STOPS_ON_HIT])
    .fires_on::<Swept>();

pub const STOPS_ON_HIT: RuleOption<bool> =
    RuleOption::new("sweep_stops_on_hit", false, "A sweep ends at the first creature that it hits.");

fn plugin(app: &mut App) {
    require(app, strays_plugin).add_handler(Stage::Adjust, carry_swing_round);
}

fn carry_swing_round(mut straying: Step<Straying>, options: Res<Options>) {
    if straying.delivery == Delivery::Melee && !straying.miss.advantage && !straying.carries {
        straying.carries = true;
        straying.stops_on_hit = options.get(&STOPS_ON_HIT);
    }
}
