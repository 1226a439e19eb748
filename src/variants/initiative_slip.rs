//! After each attack on their own turn, a hero rerolls initiative and keeps the lower total.

use super::common::*;

pub const INITIATIVE_SLIP: HouseRule = HouseRule::new("initiative-slip", plugin)
    .summary("Each attack may drop a hero down the turn order.")
    .source(SourceText::CombatModules)
    .needs(|cast| cast.sheets.iter().any(|sheet| sheet.kind == Kind::Hero), "heroes")
    .fires_when(|entry, _| entry.get::<InitiativeRolled>().is_some_and(is_slip));

fn is_slip(roll: &InitiativeRolled) -> bool {
    roll.keep == Keep::Lower && roll.now < roll.before
}

fn plugin(app: &mut App) {
    app.add_handler(Stage::Follow, slip_after_attacking);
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
