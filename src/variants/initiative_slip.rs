//! After each attack on their own turn, a hero rerolls initiative and keeps the lower total.

use crate::rules::prelude::*;

pub struct InitiativeSlipPlugin;

impl Plugin for InitiativeSlipPlugin {
    fn build(&self, app: &mut App) {
        app.add_handler(Stage::Follow, slip_after_attacking);
    }
}

fn slip_after_attacking(mut attack: Step<Attack>, board: Board) {
    let creature = attack.user;
    let attacked =
        attack.secondary.is_none() && !attack.targets.is_empty() && attack.data(&board).is_attack();
    if attacked
        && board.is_hero(creature)
        && !board.is_dead(creature)
        && board.clock().active == Some(creature)
    {
        attack.roll(D20, RollInitiative { creature, keep: Keep::Lower });
    }
}
