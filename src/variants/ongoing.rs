//! Relentless effects fire on everybody's turn, not only their owner's.

use crate::rules::prelude::*;

pub struct OngoingPlugin;

impl Plugin for OngoingPlugin {
    fn build(&self, app: &mut App) {
        app.add_handler(Stage::Adjust, fire_on_every_turn);
    }
}

fn fire_on_every_turn(mut step: Step<FireRelentless>, board: Board, rules: Res<Rulebook>) {
    let turn_of = step.turn_of;
    let counts = rules.options.ongoing_turns == OngoingTurns::All || board.is_hero(turn_of);
    let fires = |&owner: &CreatureId| if board.is_hero(owner) { owner == turn_of } else { counts };
    step.owners = board.by_initiative().filter(fires).collect();
}
