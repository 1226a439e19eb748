//! A missed swing carries round the attacker.

use super::common::*;
use crate::rules::prelude::*;

pub struct SweepPlugin;

impl Plugin for SweepPlugin {
    fn build(&self, app: &mut App) {
        require(app, StraysPlugin).add_handler(Stage::Adjust, carry_swing_round);
    }
}

fn carry_swing_round(mut straying: Step<Straying>, rules: Res<Rulebook>) {
    if straying.delivery == Delivery::Melee && !straying.miss.advantage && !straying.carries {
        straying.carries = true;
        straying.stops_on_hit = rules.options.sweep_stops_on_hit;
    }
}
